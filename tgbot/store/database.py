"""A connection to Redis, and one bot's share of its keys."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any

import hiredis
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import Connection
from redis.exceptions import NoScriptError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeoutError

from tgbot.rules.digests import keyed
from tgbot.store.keys import DAMAGED, FORGETTINGS_SECONDS, shape_of
from tgbot.store.pipelining import Pipelining

FORMAT = 3
"""The version of everything stored. When a shape changes, raise it and add to `migrations.py`."""
MAX_CONNECTIONS = 32
TIMEOUT_SECONDS = 5
SCANNED_AT_ONCE = 1000
ALIAS_LENGTH = 16

BEING_RESTORED = 999_999
"""In place of the format until a restore is complete, so that every version refuses the data."""

Argument = bytes | str | int | float

log = logging.getLogger(__name__)


class UnreadableData(Exception):
    def __init__(self, key: str, why: str = "cannot be read") -> None:
        super().__init__(f"Stored data ({key}) {why}. It was left untouched.")


class NewerData(UnreadableData):
    def __init__(self, key: str, version: int) -> None:
        super().__init__(
            key, f"has format {version}, but this version reads {FORMAT}; upgrade the bot"
        )


class Database:
    """The Redis client. A command or a script raises a `RedisError` after `TIMEOUT_SECONDS`.

    A key of the wrong type or form is set aside when it is met, and then counts as missing.
    """

    def __init__(self, redis: Redis, namespace: str) -> None:
        self.redis = redis
        self.namespace = namespace
        self.prefix = f"btc:{namespace}:"
        self.sets_aside = True
        """Off, for one who only looks: damage still counts as missing, or else raises."""
        self.has_files = True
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

        redis = FakeAsyncRedis(server=FakeServer(), protocol=2, max_connections=10_000)
        database = cls(redis, namespace)
        database.has_files = False
        return database

    def alias_of(self, user_id: int) -> str:
        """It depends on no stored secret, so it is the same in every backup of this bot."""
        return keyed(self.namespace, user_id)[:ALIAS_LENGTH]

    async def close(self) -> None:
        await self._pipelining.finish()
        await self.redis.aclose()

    async def pipelined(self, name: str, *arguments: Argument) -> Any:
        """A command that does not block, sent along with those of other tasks."""
        try:
            return await self._pipelining.command(name, *arguments)
        except ResponseError as error:
            await self.set_aside_wrong_types(error, arguments)
        return await self._pipelining.command(name, *arguments)

    async def command(self, *words: Argument) -> Any:
        """On a connection of its own, so it may block."""
        execute: Any = self.redis.execute_command
        async with in_time():
            try:
                return await execute(*words)
            except ResponseError as error:
                await self.set_aside_wrong_types(error, words)
            return await execute(*words)

    async def strings(self, *keys: str) -> list[bytes | None]:
        """The values of keys given without the prefix."""
        values = await self._pipelining.command("MGET", *[self.prefix + key for key in keys])
        for at, (key, value) in enumerate(zip(keys, values, strict=True)):
            if value is not None and not shape_of(key).fits(value):
                await self.set_aside(key, value)
                values[at] = None
        return list(values)

    async def numbers(self, key: str) -> dict[bytes, float]:
        """The fields of a hash."""
        stored = await self.pipelined("HGETALL", self.prefix + key)
        if all(map(shape_of(key).fits, stored.values())):
            return {field: float(value) for field, value in stored.items()}
        await self.set_aside(key)
        return {}

    async def set_aside(self, key: str, value: bytes | None = None, *, unless: str = "") -> None:
        """Rename a damaged key, if it still holds that value, or `unless` it has that type."""
        unchanged = () if value is None else (value,)
        if self.sets_aside and await self.run("set_aside", key, unless, *unchanged):
            log.error(
                "Stored data (%s) cannot be read. It was set aside as %s%s.", key, DAMAGED, key
            )

    async def set_aside_wrong_types(
        self, error: ResponseError, arguments: Iterable[Argument]
    ) -> None:
        """After a failed command: raises its error again, unless it is worth another try."""
        if "WRONGTYPE" not in str(error) or not self.sets_aside:
            raise error
        for word in arguments:
            if isinstance(word, str) and word.startswith(self.prefix) and word != self.prefix:
                key = word.removeprefix(self.prefix)
                await self.set_aside(key, unless=shape_of(key).type)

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
            except ResponseError as error:
                await self.set_aside_wrong_types(error, arguments)
                return None
            finally:  # After a failure it is closed, and its next use connects again.
                kept.append(connection)

    async def run(self, script: str, *arguments: Argument) -> Any:
        """Run one of the Lua scripts beside this file. Its first argument is the key prefix."""
        source, digest = lua_script(script)
        try:
            return await self.pipelined("EVALSHA", digest, 0, self.prefix, *arguments)
        except NoScriptError:
            return await self.pipelined("EVAL", source, 0, self.prefix, *arguments)

    async def run_long(self, script: str, *arguments: str) -> Any:
        """Like `run`, with no time limit."""
        return await self.redis.eval(lua_script(script)[0].decode(), 0, self.prefix, *arguments)

    async def scan(self, pattern: str = "*") -> AsyncIterator[str]:
        """This bot's keys, without the prefix, each once."""
        seen = set[str]()
        async for keys in self.scan_batches(pattern):
            for key in keys:
                if key not in seen:
                    seen.add(key)
                    yield key

    async def scan_batches(self, pattern: str = "*") -> AsyncIterator[list[str]]:
        """Like `scan`, in constant memory: a key can come twice."""
        cursor = None
        while cursor != 0:
            words = "MATCH", self.prefix + pattern, "COUNT", SCANNED_AT_ONCE
            cursor, keys = await self.command("SCAN", cursor or 0, *words)
            yield [key.decode(errors="replace").removeprefix(self.prefix) for key in keys]

    async def stored_format(self) -> int | None:
        (stored,) = await self.strings("format")
        return None if stored is None else int(stored)

    async def check_format(self) -> None:
        stored = await self.stored_format() or FORMAT
        if stored == BEING_RESTORED:
            raise UnreadableData("the database", "is from a restore that is not complete")
        if stored > FORMAT:
            raise NewerData("the database", stored)

    async def stamp_format(self) -> None:
        """From here on an older release refuses this data, rather than drop fields from it."""
        await self.run("stamp", FORMAT, secrets.token_hex(8), FORGETTINGS_SECONDS)

    async def server_settings(self, *names: str) -> dict[str, str]:
        found: dict[Any, Any] = {}
        for name in names:
            async with in_time():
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
def lua_script(name: str) -> tuple[bytes, str]:
    """Its source as Redis gets it, and the digest that Redis knows it by."""
    folder = Path(__file__).parent / "scripts"
    source = (folder / f"{name}.lua").read_bytes()
    if not source.startswith(b"#!"):  # Its flags must come first, and it then stands alone.
        source = (folder / "prelude.lua").read_bytes() + source
    return source, sha1(source, usedforsecurity=False).hexdigest()
