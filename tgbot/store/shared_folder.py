"""The embedded server's folder, as one of the processes that use it holds it."""

import asyncio
import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from tgbot.store.data_folder import DataFolder

MAX_SOCKET_PATH = 100
SOCKET, USERS_LOCK = "redis.sock", "users.lock"
_DATA_FILES = ("*.manifest", "*.base.*", "*.incr.aof")


class SharedFolder:
    """It counts as one of the folder's users from `join` on. `socket` never changes."""

    def __init__(self, data: DataFolder, stack: ExitStack) -> None:
        self.data = data
        self._users = stack.enter_context(data.open(USERS_LOCK))
        self._descriptor = os.open(data.path, os.O_RDONLY)
        stack.callback(os.close, self._descriptor)
        self.socket = stack.enter_context(_short_way_to(data.path, self._descriptor)) / SOCKET

    async def join(self, seconds: float) -> bool:
        """False if its last user is still stopping the server after that long."""
        give_up = time.monotonic() + seconds
        while not try_lock(self._users, fcntl.LOCK_SH):
            if time.monotonic() > give_up:
                return False
            await asyncio.sleep(0.02)
        return True

    async def follow_path(self, seconds: float) -> None:
        """If the folder was deleted or moved, use the one that now has its path."""
        if self.has_in_place(self._users, USERS_LOCK):
            return
        self.data = DataFolder(self.data.path)
        with self.data.open(USERS_LOCK) as users:
            os.dup2(users.fileno(), self._users.fileno(), inheritable=False)
        descriptor = os.open(self.data.path, os.O_RDONLY)
        os.dup2(descriptor, self._descriptor, inheritable=False)
        os.close(descriptor)
        await self.join(seconds)

    def is_last_user(self) -> bool:
        """If so, nobody can join until this one has closed."""
        return try_lock(self._users, fcntl.LOCK_EX)

    def has_in_place(self, file: IO[bytes], name: str) -> bool:
        with suppress(OSError):
            return os.path.samestat(os.fstat(file.fileno()), (self.data.path / name).stat())
        return False

    def has_data_files(self) -> bool:
        return all(any((self.data.path / "appendonlydir").glob(each)) for each in _DATA_FILES)


@contextmanager
def _short_way_to(folder: Path, descriptor: int) -> Iterator[Path]:
    """A socket's path has a limit. The socket itself stays where every process can find it."""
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
