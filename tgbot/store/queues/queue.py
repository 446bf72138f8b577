"""The inbox and the outbox: Redis Streams, each split into shards that processes share."""

import asyncio
from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

from msgspec import Struct
from redis.exceptions import ResponseError

from tgbot.rules.clock import DAY
from tgbot.store.database import FORMAT, Database, in_time
from tgbot.store.migrations import Migrations, up_to_date
from tgbot.store.queues import messages

NOTE_SECONDS = 2 * DAY
SHARDS = 8
"""Shards per queue, and so the most processes that can share the work. Part of the format."""
INBOX, OUTBOX = "inbox", "outbox"
MIGRATIONS: dict[str, Migrations] = {INBOX: {}, OUTBOX: messages.MIGRATIONS}
READ_AT_ONCE = 100
LINGER_SECONDS = 0.03


class Priority(IntEnum):
    """The urgency of a message, from lowest to highest. It follows from why the message is sent."""

    BULK = -1
    """Not part of a game in progress, such as a daily reminder. Sent when nothing else waits."""
    TIMER = 0
    """Caused by a timer, not by a user. These can come in thousands."""
    NEWS = 1
    """Caused by a user's action in another chat."""
    REPLY = 2
    """Answers a user's action in the same chat, so that user is waiting."""


_PRIORITIES = {b"%d" % priority: priority for priority in Priority}


class Job(Struct, omit_defaults=True):
    """What waits in the inbox: an update from Telegram, or a computer player's turn."""

    update: dict[str, Any] | None = None
    computer_in: str = ""
    failures: int = 0
    """How many earlier jobs for the same computer move have failed."""


class Entry(NamedTuple):
    """A job or a message in its stream. It stays there, and can be read again, until finished."""

    queue: str
    shard: int
    id: str
    lane: str
    """The ordering key: a chat, a panel, an inline message, or a game's computer players."""
    at: float
    body: bytes
    since: float | None
    """For an update: a time, net of outages, before which it cannot have been sent."""
    format: int = FORMAT
    priority: Priority = Priority.NEWS
    counters: str = ""
    """The keys of the `PendingCount`s that include this entry, separated by spaces."""

    @property
    def content(self) -> bytes:
        """The body in the present format."""
        return up_to_date(MIGRATIONS[self.queue], self.stream, self.body, self.format)

    @property
    def stream(self) -> str:
        return f"{self.queue}:{self.shard}"


class Backlog(NamedTuple):
    depth: int
    oldest: list[Entry]
    """The first entry of each shard that has any."""


def shard_of(lane: str) -> int:
    return crc32(lane.encode()) % SHARDS


def stream_for(queue: str, lane: str) -> str:
    return f"{queue}:{shard_of(lane)}"


class Queue:
    """One queue's shards. Only the holder of a shard's lease may read it."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self.name = name
        self._streams = [f"{database.prefix}{name}:{shard}" for shard in range(SHARDS)]
        self._shard_of = {stream.encode(): shard for shard, stream in enumerate(self._streams)}

    async def read_after(self, ids: Mapping[int, str], wait_ms: int) -> dict[int, list[Entry]]:
        """Each shard's unfinished entries after an id. Read-only, so it causes no disk sync."""
        words = "STREAMS", *(self._streams[shard] for shard in ids), *ids.values()
        if len(ids) < SHARDS:
            waiting = "COUNT", READ_AT_ONCE, "BLOCK", wait_ms
            return self._by_shard(await self._database.blocking("XREAD", *waiting, *words))
        # A process with every shard is alone, so it knows when there is something to read. The
        # read then shares the round trip of the write.
        added = self._database.added_to[self.name]
        if not added.is_set():
            look_anyway = asyncio.get_running_loop().call_later(wait_ms / 1000, added.set)
            await added.wait()
            look_anyway.cancel()
        added.clear()
        reply = await self._database.pipelined("XREAD", "COUNT", READ_AT_ONCE, *words)
        found = self._by_shard(reply)
        if any(len(entries) == READ_AT_ONCE for entries in found.values()):
            added.set()
        return found

    def wake_reader(self) -> None:
        self._database.added_to[self.name].set()

    async def finish(
        self, *entries: Entry, notes: Mapping[str, str] | None = None, may_linger: bool = False
    ) -> None:
        """Remove entries from the queue, and store the notes that their handlers changed.

        With `may_linger`, this waits a moment to share the disk sync of the next write.
        """
        notes = notes or {}
        written = self._database.run(
            "finish",
            NOTE_SECONDS,
            len(notes),
            *chain.from_iterable(notes.items()),
            *(word for entry in entries for word in (entry.stream, entry.id, entry.counters)),
            changes_only=[*notes, *(key for entry in entries for key in entry.counters.split())],
            linger=LINGER_SECONDS if may_linger else 0,
        )
        await asyncio.shield(written)  # Or a lane that is stopped now would send its message again.

    async def holds(self, entry: Entry) -> bool:
        return bool(
            await self._database.command("XRANGE", self._streams[entry.shard], entry.id, entry.id)
        )

    async def fetch(self, shard: int, ids: Sequence[str]) -> list[Entry]:
        """The entries with these ids that are still in the queue."""
        command, stream = self._database.pipelined, self._streams[shard]
        found = await asyncio.gather(*(command("XRANGE", stream, each, each) for each in ids))
        return [self._entry(shard, *row) for rows in found for row in rows]

    async def backlog(self) -> Backlog:
        try:
            return await self._backlog()
        except ResponseError as error:
            await self._database.set_aside_wrong_types(error, self._streams)
        return await self._backlog()

    async def _backlog(self) -> Backlog:
        async with in_time(), self._database.redis.pipeline() as pipeline:
            for stream in self._streams:
                pipeline.xlen(stream)
                pipeline.xrange(stream, count=1)
            replies: list[Any] = await pipeline.execute()
        oldest = [self._entry(shard, *rows[0]) for shard, rows in enumerate(replies[1::2]) if rows]
        return Backlog(sum(replies[::2]), oldest)

    def _by_shard(self, reply: Any) -> dict[int, list[Entry]]:
        found = ((self._shard_of[stream], rows) for stream, rows in reply or ())
        return {shard: [self._entry(shard, *row) for row in rows] for shard, rows in found}

    def _entry(self, shard: int, entry_id: bytes, fields: dict[bytes, bytes]) -> Entry:
        try:
            return self._read_entry(shard, entry_id, fields)
        except ValueError:  # Return it empty: its handler drops it, and the lane carries on.
            return self._read_entry(shard, entry_id, {})

    def _read_entry(self, shard: int, entry_id: bytes, fields: dict[bytes, bytes]) -> Entry:
        since = fields.get(b"since")
        return Entry(
            self.name,
            shard,
            entry_id.decode(),
            fields.get(b"lane", b"").decode(),
            float(fields.get(b"at", 0)),
            fields.get(b"body", b""),
            None if since is None else float(since),
            int(fields.get(b"format", 1)),
            _PRIORITIES.get(fields.get(b"cause", b""), Priority.NEWS),
            fields.get(b"tallies", b"").decode(),
        )
