"""The connection to Redis, limited to the keys under one bot's prefix."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Coroutine, Iterable
from contextlib import asynccontextmanager
from functools import cache, lru_cache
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
from tgbot.store.pipelining import Argument, Pipelining

FORMAT = 3
"""The version of all stored data. When a shape changes, raise it and add a `Migrations` step."""
MAX_CONNECTIONS = 32
TIMEOUT_SECONDS = 5
SCANNED_AT_ONCE = 1000
ALIAS_LENGTH = 16

BEING_RESTORED = 999_999
"""Stored as the format during a restore, so that every version of the bot refuses the data."""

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

    A key with the wrong type or a malformed value is set aside (renamed to `damaged:<key>`) when it
    is accessed, and then counts as missing.
    """

    def __init__(self, redis: Redis, namespace: str) -> None:
        self.redis = redis
        self.namespace = namespace
        self.prefix = f"btc:{namespace}:"
        self.sets_aside = True
        """False for read-only tools: a damaged key stays, and reads as missing or raises."""
        self.has_files = True
        self._pipelining = Pipelining(redis, TIMEOUT_SECONDS)
        self._kept_connections: list[Connection] = []
        self._read_ahead: dict[tuple[str, ...], asyncio.Future[Any]] = {}
        self.added_to: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        """By queue: set when this process sends a script that may add to it."""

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
        """A hash of a user's id. It uses no stored secret, so it is the same in every backup."""
        return _alias(self.namespace, user_id)

    async def close(self) -> None:
        await self._pipelining.finish()
        await self.redis.aclose()

    async def pipelined(self, name: str, *arguments: Argument) -> Any:
        """Run a non-blocking command, in one round trip with those of other tasks."""
        try:
            return await self._pipelining.command(name, *arguments)
        except ResponseError as error:
            await self.set_aside_wrong_types(error, arguments)
        return await self._pipelining.command(name, *arguments)

    async def command(self, *words: Argument) -> Any:
        """Run a command on a pooled connection that it does not share, so it may block."""
        execute: Any = self.redis.execute_command
        async with in_time():
            try:
                return await execute(*words)
            except ResponseError as error:
                await self.set_aside_wrong_types(error, words)
            return await execute(*words)

    async def strings(self, *keys: str) -> list[bytes | None]:
        """The values of keys given without the prefix."""
        values = await (self._read_ahead.pop(keys, None) or self._mget(keys))
        for at, (key, value) in enumerate(zip(keys, values, strict=True)):
            if value is not None and not shape_of(key).fits(value):
                await self.set_aside(key, value)
                values[at] = None
        return list(values)

    def read_ahead(self, *keys: str) -> None:
        """Start the read that one call of `strings` is about to need, to save it a round trip.

        A script that may change these keys drops it, so no read misses a write of this process.
        """
        reply = self._read_ahead[keys] = self._mget(keys)
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())

    def _mget(self, keys: Iterable[str]) -> asyncio.Future[Any]:
        return self._pipelining.command("MGET", *[self.prefix + key for key in keys])

    async def numbers(self, key: str) -> dict[bytes, float]:
        """Read a hash whose values are all numbers."""
        stored = await self.pipelined("HGETALL", self.prefix + key)
        if all(map(shape_of(key).fits, stored.values())):
            return {field: float(value) for field, value in stored.items()}
        await self.set_aside(key)
        return {}

    async def set_aside(self, key: str, value: bytes | None = None, *, unless: str = "") -> None:
        """Rename a damaged key, provided it still holds `value`, or is not of the type `unless`."""
        unchanged = () if value is None else (value,)
        if self.sets_aside and await self.run("set_aside", key, unless, *unchanged):
            log.error(
                "Stored data (%s) cannot be read. It was set aside as %s%s.", key, DAMAGED, key
            )

    async def set_aside_wrong_types(
        self, error: ResponseError, arguments: Iterable[Argument]
    ) -> None:
        """Set aside the keys behind a WRONGTYPE error, so the caller can retry. Re-raise others."""
        if "WRONGTYPE" not in str(error) or not self.sets_aside:
            raise error
        for word in arguments:
            if isinstance(word, str) and word.startswith(self.prefix) and word != self.prefix:
                key = word.removeprefix(self.prefix)
                await self.set_aside(key, unless=shape_of(key).type)

    async def blocking(self, name: str, *arguments: Argument) -> Any:
        """Like `command`, for a blocking read in a loop: its connection stays out of the pool."""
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
            finally:  # A connection that failed is closed, and reconnects on its next use.
                kept.append(connection)

    def run(
        self,
        script: str,
        *arguments: Argument,
        adds_to: Iterable[str] = (),
        changes_only: Collection[str] | None = None,
        linger: float = 0,
    ) -> Coroutine[Any, Any, Any]:
        """Send a Lua script from `scripts/`, with the key prefix added as its first argument.

        It is queued at once, so commands that follow can share its round trip.

        - `adds_to` names the queues whose readers must wake.
        - `changes_only` lists the keys it writes that `read_ahead` may have read. By default, any.
        - `linger` holds it back for up to that long, to share the disk sync of the next script.
        """
        source, digest = lua_script(script)

        def send(name: str, code: Argument) -> asyncio.Future[Any]:
            self._read_ahead = {
                keys: reply
                for keys, reply in self._read_ahead.items()
                if changes_only is not None and not any(key in keys for key in changes_only)
            }
            for queue in adds_to:  # Before sending, so that its reader wakes in time to join in.
                self.added_to[queue].set()
            if not linger:
                self._pipelining.hurry()
            return self._pipelining.command(name, code, 0, self.prefix, *arguments, linger=linger)

        async def outcome(reply: asyncio.Future[Any]) -> Any:
            try:
                return await reply
            except NoScriptError:
                return await send("EVAL", source)

        return outcome(send("EVALSHA", digest))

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
        """Like `scan`, but in constant memory, so a key can appear twice."""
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
        """Store the format, so that an older release refuses the data instead of losing fields."""
        await self.run("stamp", FORMAT, secrets.token_hex(8), FORGETTINGS_SECONDS)

    async def server_settings(self, *names: str) -> dict[str, str]:
        found: dict[Any, Any] = {}
        for name in names:
            async with in_time():
                found |= await self.redis.config_get(name)
        return found


@asynccontextmanager
async def in_time() -> AsyncIterator[None]:
    """One timeout for a whole exchange. redis-py's own timeout starts a task for every write."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            yield
    except TimeoutError:
        raise RedisTimeoutError from None


@lru_cache(maxsize=2048)
def _alias(namespace: str, user_id: int) -> str:
    return keyed(namespace, user_id)[:ALIAS_LENGTH]


@cache
def lua_script(name: str) -> tuple[bytes, str]:
    """A script's source, with the prelude, and the SHA-1 digest by which Redis knows it."""
    folder = Path(__file__).parent / "scripts"
    source = (folder / f"{name}.lua").read_bytes()
    if not source.startswith(b"#!"):  # A `#!` line must come first, so it gets no prelude.
        source = (folder / "prelude.lua").read_bytes() + source
    return source, sha1(source, usedforsecurity=False).hexdigest()
