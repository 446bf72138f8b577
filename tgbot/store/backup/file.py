"""A backup on disk: gzipped MessagePack with a checksum, written and read a row at a time."""

import gzip
import logging
import os
import struct
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

import msgpack
import msgspec
from msgspec import Struct

from tgbot.store.embedded.data_folder import owner_to_act_as

COMMAND = b"command"
"""The `kind` of a journal row, whose value is a Redis command without its key."""
_LONGEST_ROW = 2**30
_SYNC_EVERY_BYTES = 2**20
"""Redis syncs every write, and on the same disk would wait for all that a backup has piled up."""
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, msgpack.UnpackException)

log = logging.getLogger(__name__)


class BackupError(Exception):
    pass


class Saved(Struct, array_like=True):
    """One row of a backup: a key, one part of a large key, or a journalled command."""

    key: str
    kind: bytes
    milliseconds_left: int
    value: Any


class Backup(Struct):
    """The shape of the whole file."""

    format: int
    owner: str
    keys: list[Saved]


def target_of(path: Path) -> Path:
    """The file that a backup to `path` replaces. Follows a symlink, and refuses a device."""
    if os.geteuid() == 0 and path.is_symlink() and path.lstat().st_uid != 0:
        raise BackupError(f"{path} is another user's link, which root does not follow.")
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not an ordinary file. Name one, like games.backup.")
    return Path(os.path.realpath(path))


@contextmanager
def writing(path: Path, version: int, owner: str) -> Iterator[Callable[[Iterable[Saved]], None]]:
    count = synced = 0

    def add(rows: Iterable[Saved]) -> None:
        nonlocal count, synced
        encoded = list(map(msgspec.msgpack.encode, rows))
        archive.write(b"".join(encoded))
        count += len(encoded)
        if file.tell() - synced > _SYNC_EVERY_BYTES:
            os.fsync(file.fileno())
            synced = file.tell()

    try:
        with in_place_of(target := target_of(path)) as file:
            file.write(_header(version, owner, 0))
            with gzip.GzipFile("", "wb", 3, file) as archive:
                yield add
            file.seek(0)
            file.write(_header(version, owner, count))
            file.flush()
            os.fsync(file.fileno())
            _keep_if_much_larger(target, count)
    except OSError as error:
        raise BackupError(f"{path} cannot be written: {error.strerror}.") from None


def _keep_if_much_larger(older: Path, rows: int) -> None:
    """Keep a much larger old backup: Redis may have lost data while no bot ran to notice."""
    earlier_rows = 0
    with suppress(OSError, BackupError), reading(older) as backup:
        earlier_rows = backup.rows
    if earlier_rows > 2 * rows:
        made = time.strftime("%Y%m%d-%H%M%S", time.localtime(older.stat().st_mtime))
        kept = older.rename(f"{older}.{made}")
        log.warning("The earlier backup has over twice as many keys, so it was kept as %s", kept)


@contextmanager
def in_place_of(target: Path) -> Iterator[IO[bytes]]:
    """Write a temporary file and rename it to `target`, so a failure spoils no older backup."""
    with NamedTemporaryFile(dir=target.parent, prefix=".tgbot-", delete=False) as file:
        try:
            if owner := owner_to_act_as(target.parent):
                os.fchown(file.fileno(), *owner)
            yield file
            Path(file.name).replace(target)
        finally:
            Path(file.name).unlink(missing_ok=True)


class Reading:
    """One pass through a backup file. Damage raises `BackupError`, at the latest at the end."""

    def __init__(self, path: Path, archive: gzip.GzipFile) -> None:
        self._path = path
        self._unpacker = unpacker = msgpack.Unpacker(archive, max_buffer_size=_LONGEST_ROW)
        with self._noticing_damage():
            fields = {
                unpacker.unpack(): unpacker.unpack() for _ in range(unpacker.read_map_header() - 1)
            }
            header = msgspec.convert(fields | {unpacker.unpack(): []}, Backup)
            self.format, self.owner = header.format, header.owner
            self.rows: int = unpacker.read_array_header()

    def __iter__(self) -> Iterator[Saved]:
        with self._noticing_damage():
            for _ in range(self.rows):
                yield msgspec.convert(self._unpacker.unpack(), Saved)
            if self._unpacker.read_bytes(1):  # Reading to the end is what tests the checksum.
                raise ValueError

    @contextmanager
    def _noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            trouble = f"{self._path} is damaged, or is not a backup. Nothing was restored."
            raise BackupError(trouble) from None


@contextmanager
def reading(path: Path) -> Iterator[Reading]:
    with gzip.GzipFile(path) as archive:
        yield Reading(path, archive)


def _header(version: int, owner: str, count: int) -> bytes:
    """The header, as a gzip member of fixed length, so that the count can be filled in last."""
    no_rows = msgspec.msgpack.encode(Backup(version, owner, []))
    return gzip.compress(no_rows[:-1] + struct.pack(">BI", 0xDD, count), compresslevel=0, mtime=0)
