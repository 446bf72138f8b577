"""Sharing the embedded server's folder between processes, with file locks."""

import asyncio
import fcntl
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from tgbot.store.embedded.data_folder import DataFolder

MAX_SOCKET_PATH = 100
SOCKET, USERS_LOCK = "redis.sock", "users.lock"
_MANIFEST = "appendonlydir/appendonly.aof.manifest"
_FILE_IN_USE = re.compile(r"^file (\S+) .*type [bi]", re.MULTILINE)


class SharedFolder:
    """One process's handle on the folder. The process counts as a user of it from `join` on.

    The path in `socket` never changes, even if the folder is replaced.
    """

    def __init__(self, data: DataFolder, stack: ExitStack) -> None:
        self.data = data
        self._users = stack.enter_context(data.open(USERS_LOCK))
        self._descriptor = os.open(data.path, os.O_RDONLY)
        stack.callback(os.close, self._descriptor)
        self.socket = stack.enter_context(_short_way_to(data.path, self._descriptor)) / SOCKET

    async def join(self, seconds: float) -> bool:
        """Take the shared lock. False if the last user is still stopping Redis after `seconds`."""
        self._follow_path()
        give_up = time.monotonic() + seconds
        while not try_lock(self._users, fcntl.LOCK_SH):
            if time.monotonic() > give_up:
                return False
            await asyncio.sleep(0.02)
        return True

    def _follow_path(self) -> None:
        """If the folder was deleted or moved, switch to the one that now has its path."""
        if self.has_in_place(self._users, USERS_LOCK):
            return
        self.data = DataFolder(self.data.path)
        with self.data.open(USERS_LOCK) as users:
            os.dup2(users.fileno(), self._users.fileno(), inheritable=False)
        descriptor = os.open(self.data.path, os.O_RDONLY)
        os.dup2(descriptor, self._descriptor, inheritable=False)
        os.close(descriptor)

    def is_last_user(self) -> bool:
        """Whether no other process uses the folder. If so, none can join until this one closes."""
        return try_lock(self._users, fcntl.LOCK_EX)

    def has_in_place(self, file: IO[bytes], name: str) -> bool:
        with suppress(OSError):
            return os.path.samestat(os.fstat(file.fileno()), (self.data.path / name).stat())
        return False

    def has_data_files(self) -> bool:
        manifest = self.data.path / _MANIFEST
        try:
            listed = manifest.read_text(errors="replace")
            is_whole = all(manifest.with_name(n).exists() for n in _FILE_IN_USE.findall(listed))
            return is_whole or manifest.read_text(errors="replace") != listed  # Just rewritten.
        except FileNotFoundError:
            return (self.data.path / "appendonly.aof").exists()  # The layout before Redis 7.


@contextmanager
def _short_way_to(folder: Path, descriptor: int) -> Iterator[Path]:
    """A path to the folder that is short enough for a Unix socket's address.

    The socket itself stays in the folder, where every process can find it.
    """
    if len(bytes(folder / SOCKET)) <= MAX_SOCKET_PATH:
        yield folder
    elif Path("/proc/self/fd").is_dir():
        yield Path(f"/proc/self/fd/{descriptor}")
    else:
        with TemporaryDirectory(prefix="tgbot-", dir="/tmp") as near:
            Path(near, "data").symlink_to(folder)
            yield Path(near, "data")


def try_lock(file: IO[Any], mode: int) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
