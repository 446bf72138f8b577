"""A Redis server of the bot's own, for when no REDIS_URL is given."""

import asyncio
import fcntl
import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis.asyncio import Redis
from redis.exceptions import BusyLoadingError, RedisError

from tgbot.store.embedded.data_folder import DataFolder
from tgbot.store.embedded.shared_folder import SOCKET, SharedFolder, try_lock
from tgbot.util.tasks import stop_all

HOW_TO_INSTALL = (
    "Redis is needed: install redis-server "
    "(apt install redis-server, brew install redis), or set REDIS_URL."
)
WATCH_SECONDS = 1
ANSWER_SECONDS, LOADING_SECONDS = 10, 600
"""How long to wait for a server that does not answer, and for one that is loading its data."""
SOCKET_SECONDS = 2
"""How long to wait for the socket. It is short, as Redis creates the socket before loading data."""
PID_FILE, LOG_FILE, SERVER_LOCK = "redis.pid", "redis.log", "server.lock"

log = logging.getLogger(__name__)


class EmbeddedRedisError(Exception):
    pass


def find_server() -> str | None:
    """Find the server program on PATH, or where `make` installs it in this virtual environment."""
    path = os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.prefix, "redis", "bin"))])
    return shutil.which("redis-server", path=path) or shutil.which("valkey-server", path=path)


@asynccontextmanager
async def embedded_redis(program: str, folder: Path) -> AsyncIterator[str]:
    """Yield the URL of the folder's server and keep it running. The last process out stops it."""
    data = DataFolder(folder)
    if data.is_foreign:
        raise EmbeddedRedisError(
            f"{data.path} belongs to another user; set DATA_DIR to a folder of your own"
        )
    with ExitStack() as stack:
        shared = SharedFolder(data, stack)
        server = _Server(program, shared)
        try:
            await server.ensure_running()
            watching = asyncio.create_task(server.watch())
            try:
                yield server.url
            finally:
                await stop_all([watching])
        finally:
            if shared.is_last_user():
                await server.stop()


class _Server:
    def __init__(self, program: str, shared: SharedFolder) -> None:
        self._program = str(Path(program).absolute())
        self._shared = shared
        self._socket = shared.data.path / SOCKET
        self.url = f"unix://{quote(str(shared.socket))}"
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def _data(self) -> DataFolder:
        return self._shared.data

    async def watch(self) -> None:
        while True:
            try:
                await self._watch_until_trouble()
            except OSError as error:
                log.warning("The embedded Redis cannot be watched: %s", error)
                await asyncio.sleep(WATCH_SECONDS)
            try:
                await self.ensure_running()
            except (EmbeddedRedisError, OSError) as error:
                log.error("%s", error)
                await asyncio.sleep(WATCH_SECONDS)

    async def _watch_until_trouble(self) -> None:
        with self._data.open(SERVER_LOCK) as lock:
            pid, lacks_files = self._pid(), False
            while True:
                await asyncio.sleep(WATCH_SECONDS)
                if not self._shared.has_in_place(lock, SERVER_LOCK):
                    await self._end_without_folder(pid, lock)
                    return
                if not (self._is_alive() and self._socket.exists()):
                    log.warning("The embedded Redis cannot be reached; starting it again")
                    return
                pid = self._pid() or pid
                lacks_files = await self._look_at_data_files(were_missing=lacks_files)

    async def _end_without_folder(self, pid: int | None, lock: IO[bytes]) -> None:
        """Stop a server whose files are gone: it would save moves where no restart finds them."""
        log.critical("Files in %s were deleted or moved; starting Redis again", self._data.path)
        if pid and not try_lock(lock, fcntl.LOCK_SH):
            os.kill(pid, signal.SIGTERM)
            give_up = time.monotonic() + ANSWER_SECONDS
            while not try_lock(lock, fcntl.LOCK_SH) and time.monotonic() < give_up:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def _look_at_data_files(self, *, were_missing: bool) -> bool:
        """Return whether a data file is missing, and if so have Redis rewrite it from memory."""
        if self._shared.has_data_files():
            if were_missing:
                log.warning("The embedded Redis's data files have been written again")
            return False
        if not were_missing:
            log.critical("Data files in %s were deleted; writing them again", self._data.path)
        with suppress(RedisError):  # For example, a rewrite is already running.
            async with self._client() as client:
                await client.bgrewriteaof()
        return True

    async def ensure_running(self) -> None:
        if not await self._shared.join(ANSWER_SECONDS):
            raise EmbeddedRedisError(f"Another tgbot holds {self._data.path} and does not let go.")
        began, started, is_loading, was_ended = time.monotonic(), False, False, False
        while trouble := await self._trouble():
            waited = time.monotonic() - began
            with self._data.open(SERVER_LOCK) as lock:
                if try_lock(lock, fcntl.LOCK_EX):
                    if started:
                        raise EmbeddedRedisError(_why_not_started(self._data.path / LOG_FILE))
                    self._start(lock)
                    began, started, waited = time.monotonic(), True, 0
            if isinstance(trouble, BusyLoadingError) and waited > SOCKET_SECONDS and not is_loading:
                is_loading = True
                log.warning("Waiting for the embedded Redis to load its data")
            if waited > SOCKET_SECONDS and not (started or was_ended or self._socket.exists()):
                was_ended = True
                log.warning("The embedded Redis has lost its socket; starting it again")
                self._end_by_signal()
            if waited > (LOADING_SECONDS if is_loading else ANSWER_SECONDS):
                raise EmbeddedRedisError(
                    f"A redis-server holds {self._data.path} but does not answer on its socket. "
                    "Stop that process, and try again."
                )
            await asyncio.sleep(0.02)

    async def stop(self) -> None:
        with suppress(RedisError):
            async with self._client() as client:
                await client.shutdown(nosave=True)
        self._end_by_signal()  # In case the SHUTDOWN command did not get through.
        with suppress(TimeoutError, OSError):
            async with asyncio.timeout(2):
                while self._is_alive():  # noqa: ASYNC110  (another process gives no event to wait on)
                    await asyncio.sleep(0.02)

    def _start(self, lock: IO[bytes]) -> None:
        settings = {
            "port": 0,
            "unixsocket": SOCKET,
            "unixsocketperm": 700,
            "pidfile": PID_FILE,
            "logfile": LOG_FILE,
            "appendonly": "yes",
            "appendfsync": "always",
            "aof-use-rdb-preamble": "no",  # The RDB form keeps entries deleted from a stream.
            "save": "",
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
            **self._data.as_owner(),
        )

    def _pid(self) -> int | None:
        """The server's process id, or None unless the pid file surely names this server."""
        with suppress(OSError, ValueError):
            pid = int((self._data.path / PID_FILE).read_text())
            has_proc = Path("/proc/self").exists()
            is_here = not has_proc or self._data.path.samefile(f"/proc/{pid}/cwd")
            if pid > 1 and is_here and self._is_alive():
                return pid
        return None

    def _end_by_signal(self) -> None:
        """Send the server SIGTERM. This loses nothing, since every write is already on disk."""
        if pid := self._pid():
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)

    def _is_alive(self) -> bool:
        if self._child:
            self._child.poll()
        with self._data.open(SERVER_LOCK) as lock:
            return not try_lock(lock, fcntl.LOCK_SH)

    async def _trouble(self) -> RedisError | None:
        try:
            async with self._client() as client:
                await client.ping()
        except RedisError as error:
            return error
        return None

    def _client(self) -> Redis:
        return Redis.from_url(
            self.url, socket_timeout=2, socket_connect_timeout=2, protocol=2, retry=None
        )


def _why_not_started(log_file: Path) -> str:
    warnings = []
    with suppress(OSError):
        last_start = log_file.read_text(errors="replace").rpartition(" is starting")[2]
        warnings = [line.partition(" # ")[2] for line in last_start.splitlines() if " # " in line]
    reason = f" ({warnings[-1]})" if warnings else ""
    return f"Redis did not start{reason}; see {log_file}"
