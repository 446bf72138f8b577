"""Queueing by priority for the limits that all chats share: send rate and concurrency."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from tgbot.store.queues.queue import Priority


@dataclass(slots=True)
class Ticket:
    """The priority that a lane waits with. A more urgent message joining the lane raises it."""

    priority: Priority = Priority.NEWS
    on_promotion: Callable[[], None] | None = None

    def promote(self, priority: Priority) -> None:
        if priority > self.priority:
            self.priority = priority
            if self.on_promotion:
                self.on_promotion()


class SlotQueue:
    """A queue for a rate limit: first come, first served in a priority, round robin between them.

    `BULK` goes only while nothing else waits. A priority that is not in `priorities` does not wait.
    `next_slot` returns when one more may go. It is called once per waiter, and never concurrently.
    """

    def __init__(
        self, priorities: Iterable[Priority], next_slot: Callable[[], Awaitable[None]]
    ) -> None:
        self._waiting: dict[Priority, deque[asyncio.Future[None]]] = {
            each: deque() for each in priorities
        }
        self._next_slot = next_slot
        self._serving: asyncio.Task[None] | None = None

    async def wait(self, ticket: Ticket) -> None:
        served = asyncio.get_running_loop().create_future()
        ticket.on_promotion = partial(self._join, ticket, served)
        self._join(ticket, served)
        try:
            await served
        finally:
            ticket.on_promotion = None

    def close(self) -> None:
        if self._serving:
            self._serving.cancel()

    def _join(self, ticket: Ticket, served: asyncio.Future[None]) -> None:
        """A promoted ticket keeps its old place too, and goes at whichever comes first."""
        if ticket.priority not in self._waiting:
            _let_go(served)
            return
        self._waiting[ticket.priority].append(served)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve_all())

    async def _serve_all(self) -> None:
        while any(self._waiting.values()):
            for priority, waiting in self._waiting.items():
                while waiting and waiting[0].done():
                    waiting.popleft()
                others = (line for line in self._waiting.values() if line is not waiting)
                if waiting and not (priority is Priority.BULK and any(others)):
                    await self._next_slot()
                    _let_go(waiting.popleft())


class Slots:
    """A concurrency limit per priority. A ticket promoted while waiting moves to its new one."""

    def __init__(self, sizes: Mapping[Priority, int]) -> None:
        self._free = {priority: asyncio.Semaphore(size) for priority, size in sizes.items()}

    @asynccontextmanager
    async def one_for(self, ticket: Ticket) -> AsyncIterator[None]:
        while not await _acquire(free := self._free[ticket.priority], ticket):
            pass
        try:
            yield
        finally:
            free.release()


async def _acquire(free: asyncio.Semaphore, ticket: Ticket) -> bool:
    """Acquire the semaphore, or return False if the ticket is promoted first."""
    try:
        async with asyncio.timeout(None) as waiting:
            ticket.on_promotion = lambda: None if waiting.expired() else waiting.reschedule(0)
            return await free.acquire()
    except TimeoutError:
        return False
    finally:
        ticket.on_promotion = None


def _let_go(served: asyncio.Future[None]) -> None:
    if not served.done():
        served.set_result(None)
