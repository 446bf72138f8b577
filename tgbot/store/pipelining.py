"""Sending the commands of many tasks to Redis together."""

import asyncio
from typing import Any, NamedTuple

import hiredis
from redis.asyncio import Redis
from redis.asyncio.connection import Connection
from redis.exceptions import ResponseError
from redis.exceptions import TimeoutError as RedisTimeoutError

Argument = bytes | str | int | float


class _Command(NamedTuple):
    name: str
    packed: bytes
    reply: asyncio.Future[Any]


class Pipelining:
    """One connection, on which commands issued at the same moment share a round trip.

    Commands run in order, and one that Redis refuses fails alone. If the connection fails or takes
    longer than `seconds`, all waiting commands fail. A blocking command would hold up the others.
    """

    def __init__(self, redis: Redis, seconds: float) -> None:
        self._redis = redis
        self._seconds = seconds
        self._connection: Connection | None = None
        self._waiting: list[_Command] = []
        self._lingering: list[_Command] = []
        self._linger_ends: asyncio.TimerHandle | None = None
        self._sending: asyncio.Task[None] | None = None

    def command(self, name: str, *arguments: Argument, linger: float = 0) -> asyncio.Future[Any]:
        """Queue a command. With `linger`, it is held back for that long, or until `hurry`."""
        loop = asyncio.get_running_loop()
        packed = hiredis.pack_command((name, *arguments))  # type: ignore[arg-type]
        command = _Command(name, packed, loop.create_future())
        if linger:
            self._lingering.append(command)
            self._linger_ends = self._linger_ends or loop.call_later(linger, self.hurry)
        else:
            self._send(command)
        return command.reply

    def hurry(self) -> None:
        if self._linger_ends:
            self._linger_ends.cancel()
            self._send(*self._lingering)
            self._linger_ends, self._lingering = None, []

    async def finish(self) -> None:
        """Wait until every queued command has been answered or has failed."""
        self.hurry()
        if self._sending:
            await asyncio.wait([self._sending])

    def _send(self, *commands: _Command) -> None:
        self._waiting += commands
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        while batch := [each for each in self._waiting if not each.reply.cancelled()]:
            self._waiting = []
            try:
                async with asyncio.timeout(self._seconds):
                    await self._exchange(batch)
            except Exception as error:
                failure = RedisTimeoutError() if isinstance(error, TimeoutError) else error
                for each in batch + self._waiting:
                    _settle(each.reply, failure)
                self._waiting = []

    async def _exchange(self, batch: list[_Command]) -> None:
        pool: Any = self._redis.connection_pool
        # The connection is kept, since borrowing from the pool costs as much as a command.
        connection = self._connection = self._connection or await pool.get_connection()
        await pool.ensure_connection(connection)
        await connection.send_packed_command(b"".join([each.packed for each in batch]))
        for each in batch:
            try:
                outcome = await self._redis.parse_response(connection, each.name)
            except ResponseError as error:
                outcome = error
            _settle(each.reply, outcome)


def _settle(reply: asyncio.Future[Any], outcome: object) -> None:
    if reply.done():
        return
    if isinstance(outcome, Exception):
        reply.set_exception(outcome)
    else:
        reply.set_result(outcome)
