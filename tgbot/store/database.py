"""A connection to Redis, and one bot's share of its keys."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any

import hiredis
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import Connection
from redis.exceptions import NoScriptError
from redis.exceptions import TimeoutError as RedisTimeoutError

from tgbot.store.pipelining import Pipelining

FORMAT = 2
"""The version of everything stored. When a shape changes, raise it and add to `migrations.py`."""
MAX_CONNECTIONS = 32
TIMEOUT_SECONDS = 5

Argument = bytes | str | int | float


class UnreadableData(Exception):
    def __init__(self, key: str, why: str = "cannot be read") -> None:
        super().__init__(f"Stored data ({key}) {why}. It was left untouched.")


class NewerData(UnreadableData):
    def __init__(self, key: str, version: int) -> None:
        super().__init__(
            key, f"has format {version}, but this version reads {FORMAT}; upgrade the bot"
        )


class Database:
    """The Redis client. A command or a script raises a `RedisError` after `TIMEOUT_SECONDS`."""

    def __init__(self, redis: Redis, namespace: str) -> None:
        self.redis = redis
        self.namespace = namespace
        self.prefix = f"btc:{namespace}:"
        self._pipelining = Pipelining(redis, TIMEOUT_SECONDS)
        self._kept_connections: list[Connection] = []

    @classmethod
    def at(cls, url: str, namespace: str) -> "Database":
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=MAX_CONNECTIONS,
            timeout=None,
            socket_timeout=None,
            socket_connect_timeout=TIMEOUT_SECONDS,
            protocol=2,
        )
        return cls(Redis.from_pool(pool), namespace)

    @classmethod
    def in_memory(cls, namespace: str) -> "Database":
        from fakeredis import FakeAsyncRedis, FakeServer  # noqa: PLC0415  (a real bot never loads it)

        return cls(
            FakeAsyncRedis(server=FakeServer(), protocol=2, max_connections=10_000), namespace
        )

    async def close(self) -> None:
        await self._pipelining.finish()
        await self.redis.aclose()

    async def pipelined(self, name: str, *arguments: Argument) -> Any:
        """A command that does not block, sent along with those of other tasks."""
        return await self._pipelining.command(name, *arguments)

    async def command(self, *words: Argument) -> Any:
        """On a connection of its own, so it may block."""
        async with in_time():
            return await self.redis.execute_command(*words)  # type: ignore[no-untyped-call]

    async def blocking(self, name: str, *arguments: Argument) -> Any:
        """Like `command`, for one that is repeated: its connection is kept out of the pool."""
        pool: Any = self.redis.connection_pool
        async with in_time():
            kept = self._kept_connections
            connection = kept.pop() if kept else await pool.get_connection()
            try:
                packed = hiredis.pack_command((name, *arguments))  # type: ignore[arg-type]
                await connection.send_packed_command(packed)
                return await self.redis.parse_response(connection, name)
            finally:  # After a failure it is closed, and its next use connects again.
                kept.append(connection)

    async def run(self, script: str, *arguments: Argument) -> Any:
        """Run one of the Lua scripts beside this file. Its first argument is the key prefix."""
        source, digest = _script(script)
        try:
            return await self.pipelined("EVALSHA", digest, 0, self.prefix, *arguments)
        except NoScriptError:
            return await self.pipelined("EVAL", source, 0, self.prefix, *arguments)

    async def run_long(self, script: str, *arguments: str) -> Any:
        """Like `run`, with no time limit."""
        return await self.redis.eval(_script(script)[0].decode(), 0, self.prefix, *arguments)

    async def scan(self, pattern: str = "*") -> AsyncIterator[str]:
        """This bot's keys, without the prefix, each once."""
        seen = set()
        async for key in self.redis.scan_iter(self.prefix + pattern, count=1000):
            if key not in seen:
                seen.add(key)
                yield key.decode().removeprefix(self.prefix)

    async def check_format(self) -> None:
        stored = int(await self.command("GET", self.prefix + "format") or FORMAT)
        if stored > FORMAT:
            raise NewerData("the database", stored)

    async def stamp_format(self) -> None:
        """From here on an older release refuses this data, rather than drop fields from it."""
        await self.run("stamp", FORMAT)

    async def server_settings(self, *names: str) -> dict[str, str]:
        found: dict[Any, Any] = {}
        for name in names:
            found |= await self.redis.config_get(name)
        return found


@asynccontextmanager
async def in_time() -> AsyncIterator[None]:
    """One time limit for a whole exchange. The client's own starts a task for every write."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            yield
    except TimeoutError:
        raise RedisTimeoutError from None


@cache
def _script(name: str) -> tuple[bytes, str]:
    source = (Path(__file__).parent / "scripts" / f"{name}.lua").read_bytes()
    return source, sha1(source, usedforsecurity=False).hexdigest()
