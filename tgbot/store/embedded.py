"""A Redis server of the bot's own, for when no REDIS_URL is given."""

import asyncio
import fcntl
import hashlib
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis.asyncio import Redis
from redis.exceptions import RedisError

from tgbot.tasks import stop_all

HOW_TO_INSTALL = (
    "Redis is needed: install redis-server "
    "(apt install redis-server, brew install redis), or set REDIS_URL."
)
MAX_SOCKET_PATH = 100
WATCH_SECONDS = 1

log = logging.getLogger(__name__)


class EmbeddedRedisError(Exception):
    pass


def find_server() -> str | None:
    """On PATH, or where `make` puts the one it installs for this virtual environment."""
    path = os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.prefix, "redis", "bin"))])
    return shutil.which("redis-server", path=path) or shutil.which("valkey-server", path=path)


@asynccontextmanager
async def embedded_redis(program: str, folder: Path) -> AsyncIterator[str]:
    """Yield the URL of the folder's server, keeping it alive. Its last user stops it."""
    server = _Server(program, folder)
    with (server.folder / "users.lock").open("w") as users:
        await asyncio.to_thread(fcntl.flock, users, fcntl.LOCK_SH)
        try:
            await server.ensure_running()
            watching = asyncio.create_task(server.watch())
            try:
                yield server.url
            finally:
                await stop_all([watching])
        finally:
            if try_lock(users, fcntl.LOCK_EX):
                await server.stop()


class _Server:
    def __init__(self, program: str, folder: Path) -> None:
        self._program = program
        self.folder = folder = _private(folder.resolve())
        self._socket = folder / "redis.sock"
        if len(bytes(self._socket)) > MAX_SOCKET_PATH:
            digest = hashlib.sha256(bytes(folder)).hexdigest()[:16]
            self._socket = _private(Path(tempfile.gettempdir(), f"tgbot-{digest}")) / "redis.sock"
        self.url = f"unix://{quote(str(self._socket))}"
        self._child: subprocess.Popen[bytes] | None = None

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if not self._is_alive():
                log.warning("The embedded Redis has stopped; starting it again")
                try:
                    await self.ensure_running()
                except EmbeddedRedisError as error:
                    log.error("%s", error)

    async def ensure_running(self) -> None:
        started = False
        while not await self._answers():
            with (self.folder / "server.lock").open("w") as lock:
                if try_lock(lock, fcntl.LOCK_EX):
                    if started:
                        raise EmbeddedRedisError(
                            f"Redis did not start; see {self.folder / 'redis.log'}"
                        )
                    self._start(lock)
                    started = True
            await asyncio.sleep(0.02)

    async def stop(self) -> None:
        with suppress(RedisError):
            async with self._client() as client:
                await client.shutdown(nosave=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                while self._is_alive():  # noqa: ASYNC110  (another process gives no event to wait on)
                    await asyncio.sleep(0.02)

    def _start(self, lock: IO[str]) -> None:
        settings = {
            "port": 0,
            "unixsocket": self._socket,
            "unixsocketperm": 700,
            "dir": self.folder,
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "logfile": "redis.log",
        }
        # The server inherits the lock, so two can never write one file. Its own session keeps
        # Ctrl-C from stopping it before the bot has drained.
        self._child = subprocess.Popen(  # noqa: S603
            [
                self._program,
                *(word for name, value in settings.items() for word in (f"--{name}", str(value))),
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )

    def _is_alive(self) -> bool:
        if self._child:
            self._child.poll()
        with (self.folder / "server.lock").open("w") as lock:
            return not try_lock(lock, fcntl.LOCK_SH)

    async def _answers(self) -> bool:
        try:
            async with self._client() as client:
                return bool(await client.ping())
        except RedisError:
            return False

    def _client(self) -> Redis:
        return Redis.from_url(self.url, socket_timeout=2, protocol=2)


def _private(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_uid != os.geteuid() and os.geteuid() != 0:
        raise EmbeddedRedisError(
            f"{folder} belongs to another user; set DATA_DIR to a folder of your own"
        )
    folder.chmod(0o700)
    return folder


def try_lock(file: IO[str], mode: int) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
