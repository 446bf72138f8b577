"""Working through a queue: in order within each lane, and all lanes at once."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from redis.exceptions import RedisError

from tgbot.runtime.retries import log_now_and_then, retry_redis, trouble_with_redis
from tgbot.store.queues.queue import Entry, Priority, Queue, shard_of
from tgbot.util.tasks import stop_all

READ_WAIT_MS, READ_WAIT_MS_WHILE_STARTING = 500, 10
MAX_IN_MEMORY = 25_000
MAX_STARTED, STARTED_AT_ONCE = 15_000, 32
MAX_OF_A_LANE, FEW = 100, 8
SWEEP_SECONDS = 10

Handle = Callable[[deque[Entry]], Awaitable[int]]
"""Handles the first entries of a lane, takes them off the queue, and returns how many."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Lane:
    loaded: deque[Entry] = field(default_factory=deque)
    in_redis: list[str] = field(default_factory=list)
    """The ids of the entries after `loaded`, whose bodies are left in Redis."""
    waits_as: tuple[Priority, ...] = ()
    """The priorities under which this lane is listed in `Lanes._unstarted`."""


@dataclass(slots=True)
class _Shard:
    number: int
    last_read: str = "0"
    """The read cursor. It starts at 0, to pick up what an earlier holder left unfinished."""
    lanes: dict[str, _Lane] = field(default_factory=dict)
    tasks: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    closing: bool = False


class Lanes:
    """A queue consumer that keeps order within a partition key, the lane, and no order between.

    It reads only the shards that it has adopted. Each lane has one task, which calls `handle` until
    it succeeds, so an entry is handled at least once and a stuck lane holds up no other.

    Memory is bounded. A lane loads `MAX_OF_A_LANE` entries and keeps only the ids of the rest, so
    reading goes on past a backlog. With `MAX_IN_MEMORY` entries loaded in all, each lane loads only
    a few, and at twice that reading pauses. With `MAX_STARTED` lanes running, a lane of only timer
    messages waits to start; with half as many, so does a lane of only bulk messages. Waiting lanes
    are started a few at a time.
    """

    def __init__(
        self,
        queue: Queue,
        handle: Handle,
        leases_hold: Callable[[], Awaitable[None]],
        on_entry: Callable[[Entry], None] = lambda _: None,
    ) -> None:
        self._queue = queue
        self._handle = handle
        self._leases_hold = leases_hold
        self._on_entry = on_entry
        self._shards: dict[int, _Shard] = {}
        self._unstarted: dict[Priority, deque[tuple[_Shard, str]]] = {
            Priority.TIMER: deque(),
            Priority.BULK: deque(),
        }
        self._adopted = asyncio.Event()
        self.in_memory = 0
        self.is_making_way = False
        """While set, lanes of timer or bulk messages start one at a time, to spare the CPU."""

    @property
    def is_idle(self) -> bool:
        return not any(shard.lanes for shard in self._shards.values()) and not self.in_memory

    @property
    def is_overwhelmed(self) -> bool:
        return self.in_memory >= 2 * MAX_IN_MEMORY

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        """The task of each running lane."""
        return [task for shard in self._shards.values() for task in shard.tasks.values()]

    async def is_clear(self, lane: str, timeout_seconds: float) -> bool:
        """Whether a lane of ours is empty, waiting up to the timeout for it to finish."""
        shard = self._shards.get(shard_of(lane))
        if shard and (task := shard.tasks.get(lane)):
            await asyncio.wait([task], timeout=timeout_seconds)
        return shard is not None and lane not in shard.lanes

    def adopt(self, numbers: list[int]) -> None:
        self._shards |= {number: _Shard(number) for number in numbers}
        self._adopted.set()
        if numbers:
            self._queue.wake_reader()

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
        self.in_memory -= sum(len(lane.loaded) for each in dropped for lane in each.lanes.values())

    async def run(self) -> None:
        swept = time.monotonic()
        while True:
            await self._leases_hold()
            wait_ms = READ_WAIT_MS_WHILE_STARTING if self._start_some() else READ_WAIT_MS
            if not self._shards:
                self._adopted.clear()
                await self._adopted.wait()
            elif self.is_overwhelmed:
                await asyncio.sleep(0.05)
            else:
                await self._read(dict(self._shards), wait_ms)
            if time.monotonic() - swept > SWEEP_SECONDS:
                swept = time.monotonic()
                self._sweep()

    async def _read(self, shards: dict[int, _Shard], wait_ms: int) -> None:
        try:
            cursors = {number: shard.last_read for number, shard in shards.items()}
            found = await self._queue.read_after(cursors, wait_ms)
        except RedisError as error:
            log_now_and_then(trouble_with_redis(error), error)
            await asyncio.sleep(0.2)
            return
        # Lanes run in the order that they are started, so take the shards with replies first.
        for number in sorted(
            found, key=lambda n: all(e.priority < Priority.REPLY for e in found[n])
        ):
            entries = found[number]
            if entries and not (shard := shards[number]).closing:
                for entry in entries:
                    self._line_up(shard, entry)
                shard.last_read = entries[-1].id

    def _sweep(self) -> None:
        """Read idle shards from the start: in a Redis that was replaced, ids can begin lower."""
        for shard in self._shards.values():
            if not shard.lanes:
                shard.last_read = "0"

    def _line_up(self, shard: _Shard, entry: Entry) -> None:
        lane = shard.lanes[entry.lane] = shard.lanes.get(entry.lane) or _Lane()
        unstarted = self._unstarted.get(entry.priority)
        if unstarted is None or (not unstarted and self._may_start_now(entry.priority)):
            self._start(shard, entry.lane)
        elif entry.lane not in shard.tasks and entry.priority not in lane.waits_as:
            lane.waits_as += (entry.priority,)
            unstarted.append((shard, entry.lane))
        if entry.lane in shard.tasks and self._has_room_in(lane):
            lane.loaded.append(entry)
            self.in_memory += 1
        else:
            lane.in_redis.append(entry.id)
        self._on_entry(entry)

    def _has_room_in(self, lane: _Lane) -> bool:
        most = MAX_OF_A_LANE if self.in_memory < MAX_IN_MEMORY else 1
        return not lane.in_redis and len(lane.loaded) < most

    def _may_start_now(self, priority: Priority) -> bool:
        return not self.is_making_way and self._room_to_start(priority) > 0

    def _room_to_start(self, priority: Priority) -> int:
        most = MAX_STARTED // 2 if priority is Priority.BULK else MAX_STARTED
        return most - sum(len(shard.tasks) for shard in self._shards.values())

    def _start_some(self) -> bool:
        """Start a few waiting lanes, since thousands at once would hold up every tap."""
        most, has_started = 1 if self.is_making_way else STARTED_AT_ONCE, False
        for priority, unstarted in self._unstarted.items():
            for _ in range(min(self._room_to_start(priority), len(unstarted), most)):
                self._start(*unstarted.popleft())
                has_started = True
        return has_started

    def _start(self, shard: _Shard, name: str) -> None:
        if name in shard.lanes and name not in shard.tasks and not shard.closing:
            shard.tasks[name] = asyncio.create_task(self._work_through(shard, name))

    async def _work_through(self, shard: _Shard, name: str) -> None:
        lane = shard.lanes[name]
        while lane.loaded or lane.in_redis:
            await self._leases_hold()
            if shard.closing:
                return
            try:
                await (self._handle_first(lane) if lane.loaded else self._fetch(shard, lane))
            except Exception:
                log.exception("Lane %s of the %s could not be handled", name, self._queue.name)
                await asyncio.sleep(1)
        del shard.lanes[name], shard.tasks[name]

    async def _handle_first(self, lane: _Lane) -> None:
        done = await self._handle(lane.loaded)
        for _ in range(done):
            lane.loaded.popleft()
        self.in_memory -= done

    async def _fetch(self, shard: _Shard, lane: _Lane) -> None:
        count = MAX_OF_A_LANE if self.in_memory < MAX_IN_MEMORY else FEW
        ids = lane.in_redis[:count]
        entries = await retry_redis(partial(self._queue.fetch, shard.number, ids))
        del lane.in_redis[: len(ids)]
        lane.loaded += entries
        self.in_memory += len(entries)
