"""Backups that do not depend on the Redis version: gzipped MessagePack with a checksum."""

import gzip
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import msgspec
from msgspec import Struct
from redis.exceptions import WatchError

from tgbot.store.database import FORMAT, Database, NewerData

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""

_REBUILT_WHEN_NEEDED = ("lease:", "processes", "pace:", "picture:")
_REPORTS = 10


class BackupError(Exception):
    pass


class Saved(Struct, array_like=True):
    key: str
    kind: bytes
    milliseconds_left: int
    value: Any


class Backup(Struct):
    format: int
    owner: str
    keys: list[Saved]


async def back_up(database: Database, path: Path, progress: Progress) -> int:
    """Write every key as it was at one moment, while the bot runs. Returns how many."""
    await database.check_format()
    progress("reading", 0, 1)
    rows = await database.run_long("snapshot", *_REBUILT_WHEN_NEEDED)
    if not rows:
        raise BackupError("There is nothing to back up. Are these the bot's own settings?")
    saved = [Saved(key.decode().removeprefix(database.prefix), *rest) for key, *rest in rows]
    # Data that this version has not yet run on can still go back to the version that wrote it.
    version = next((int(each.value) for each in saved if each.key == "format"), FORMAT)
    _write(path, msgspec.msgpack.encode(Backup(version, database.namespace, saved)), progress)
    return len(saved)


def _write(path: Path, packed: bytes, progress: Progress) -> None:
    # Written beside the target and renamed, so that a failure never spoils an older backup.
    with NamedTemporaryFile(dir=path.parent, prefix=".tgbot-", delete=False) as file:
        try:
            with gzip.open(file, "wb", compresslevel=3) as archive:
                for part in _parts(len(packed)):
                    archive.write(packed[part])
                    progress("writing", part.stop, len(packed))
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)


async def restore(database: Database, path: Path, progress: Progress) -> int:
    """Load a backup into an empty database, all at once or not at all. Returns how many keys."""
    backup = _read(path)
    if backup.owner != database.namespace:
        raise BackupError(
            f"{path} belongs to bot {backup.owner}, not {database.namespace}. Check BOT_TOKEN."
        )
    async with database.redis.pipeline() as pipeline:
        # A bot that starts meanwhile writes this key, which calls the transaction off.
        await pipeline.watch(database.prefix + "format")
        if [key async for key in database.scan() if not key.startswith(_REBUILT_WHEN_NEEDED)]:
            raise BackupError(
                "The target already holds this bot's data. Restore into an empty Redis."
            )
        pipeline.multi()  # type: ignore[no-untyped-call]
        for part in _parts(len(backup.keys)):
            for saved in backup.keys[part]:
                for name, *words in _commands(saved):
                    pipeline.execute_command(name, database.prefix + saved.key, *words)
            progress("restoring", part.stop, len(backup.keys))
        try:
            await pipeline.execute()
        except WatchError:
            raise BackupError(
                "A bot started on the target meanwhile. Nothing was restored."
            ) from None
    return len(backup.keys)


def _parts(total: int) -> list[slice]:
    """A long job in the pieces between progress reports."""
    return [slice(total * n // _REPORTS, total * (n + 1) // _REPORTS) for n in range(_REPORTS)]


def _read(path: Path) -> Backup:
    try:
        backup = msgspec.msgpack.decode(gzip.decompress(path.read_bytes()), type=Backup)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise BackupError(f"{path} is damaged, or is not a backup. Nothing was restored.") from None
    if backup.format > FORMAT:
        raise NewerData(str(path), backup.format)
    return backup


def _commands(saved: Saved) -> list[tuple[Any, ...]]:
    value = saved.value
    commands: list[tuple[Any, ...]]
    match saved.kind:
        case b"string":
            commands = [("SET", value)]
        case b"hash":
            commands = [("HSET", *value)]
        case b"set":
            commands = [("SADD", *value)]
        case b"zset":
            commands = [("ZADD", *reversed(value))]
        case _:
            commands = [("XADD", "*", *fields) for _, fields in value]
    if saved.milliseconds_left > 0:
        commands.append(("PEXPIRE", saved.milliseconds_left))
    return commands
