"""Working through a queue: in order within each lane, and all lanes at once."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from redis.exceptions import RedisError

from tgbot.runtime.retries import complain
from tgbot.store.queues import NEW_ENTRIES, Entry, Queue, shard_of
from tgbot.tasks import stop_all

READ_WAIT_MS = 500
MAX_IN_MEMORY = 25_000
SWEEP_SECONDS = 10

Handle = Callable[[deque[Entry]], Awaitable[int]]
"""Deals with the first entries of a lane, takes them off the queue, and returns how many."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Shard:
    cursor: str = "0"
    """Reading starts with what an earlier holder left unfinished, then moves on to new entries."""
    last_read: str = "0"
    lanes: dict[str, deque[Entry]] = field(default_factory=dict)
    tasks: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    closing: bool = False


class Lanes:
    """A queue consumer that keeps order within a partition key, the lane, and no order between.

    It reads only the shards that it has adopted. Each lane has one task, which calls `handle` until
    it succeeds, so an entry is handled at least once and a stuck lane holds up no other. Reading
    pauses while `MAX_IN_MEMORY` entries are in hand.
    """

    def __init__(
        self, queue: Queue, handle: Handle, leases_hold: Callable[[], Awaitable[None]]
    ) -> None:
        self._queue = queue
        self._handle = handle
        self._leases_hold = leases_hold
        self._shards: dict[int, _Shard] = {}
        self._adopted = asyncio.Event()
        self._reading = asyncio.Lock()
        self.in_memory = 0

    async def is_clear(self, lane: str, patience: float) -> bool:
        """Whether a lane has nothing in hand, or is through with it in a moment."""
        shard = self._shards.get(shard_of(lane))
        if shard and (task := shard.tasks.get(lane)):
            await asyncio.wait([task], timeout=patience)
        return shard is not None and lane not in shard.lanes

    def adopt(self, numbers: list[int]) -> None:
        self._shards |= {number: _Shard() for number in numbers}
        self._adopted.set()

    async def drop(self, numbers: list[int], grace_seconds: float) -> None:
        """Stop working on shards. What is unfinished stays in Redis for their next holder."""
        dropped = [self._shards.pop(number) for number in numbers if number in self._shards]
        tasks = [task for shard in dropped for task in shard.tasks.values()]
        for shard in dropped:
            shard.closing = True
        try:
            if tasks and grace_seconds:
                await asyncio.wait(tasks, timeout=grace_seconds)
        finally:
            await stop_all(tasks)
        self.in_memory -= sum(len(lane) for shard in dropped for lane in shard.lanes.values())
        if grace_seconds:
            async with self._reading:  # A read under way could still take entries of these shards.
                pass

    async def run(self) -> None:
        swept = time.monotonic()
        while True:
            await self._leases_hold()
            if not self._shards:
                self._adopted.clear()
                await self._adopted.wait()
            elif self.in_memory >= MAX_IN_MEMORY:
                await asyncio.sleep(0.05)
            else:
                async with self._reading:
                    await self._read(dict(self._shards))
            if time.monotonic() - swept > SWEEP_SECONDS:
                swept = time.monotonic()
                self._sweep()

    async def _read(self, shards: dict[int, _Shard]) -> None:
        if not shards:
            return
        try:
            found = await self._queue.read(
                {n: shard.cursor for n, shard in shards.items()}, READ_WAIT_MS
            )
        except RedisError as error:
            complain("Redis is not available", error)
            for shard in shards.values():  # The reply that was lost may have held entries.
                shard.cursor = shard.last_read
            await asyncio.sleep(0.2)
            return
        for number, shard in shards.items():
            entries = found.get(number)
            if not entries:
                shard.cursor = NEW_ENTRIES
            elif not shard.closing:
                for entry in entries:
                    self._line_up(shard, entry)
                shard.last_read = entries[-1].id
                if shard.cursor != NEW_ENTRIES:
                    shard.cursor = shard.last_read

    def _sweep(self) -> None:
        """Look again in idle shards, for entries that a suspended earlier holder read after us."""
        for shard in self._shards.values():
            if not shard.lanes:
                shard.cursor = shard.last_read = "0"

    def _line_up(self, shard: _Shard, entry: Entry) -> None:
        self.in_memory += 1
        if entry.lane in shard.lanes:
            shard.lanes[entry.lane].append(entry)
            return
        shard.lanes[entry.lane] = deque([entry])
        shard.tasks[entry.lane] = asyncio.create_task(self._work_through(shard, entry.lane))

    async def _work_through(self, shard: _Shard, name: str) -> None:
        lane = shard.lanes[name]
        while lane:
            await self._leases_hold()
            if shard.closing:
                return
            try:
                done = await self._handle(lane)
            except Exception:
                log.exception("Entry %s of %s could not be handled", lane[0].id, lane[0].stream)
                await asyncio.sleep(1)
                continue
            for _ in range(done):
                lane.popleft()
            self.in_memory -= done
        del shard.lanes[name], shard.tasks[name]
