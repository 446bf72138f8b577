"""Firing due timers. A game's timer fires only once it is certain that no move came in time."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from itertools import starmap

from tgbot.chat.events import TimerFailed
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.clock import HOUR
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.lanes import Lanes
from tgbot.runtime.retries import retry_redis
from tgbot.store.database import NewerData
from tgbot.store.queues.timeline import Timeline
from tgbot.store.timers import GAME, Timer

READ_AT_ONCE = 256
FIRED_AT_ONCE = 8
"""Timers that fire together share a write, but a tap that comes meanwhile waits for them all."""
RETRY_DAMAGED_AFTER = HOUR


log = logging.getLogger(__name__)


class TimerLoop:
    """Fires each due timer in a transaction of its own. One that fails is tried again later."""

    def __init__(self, app: AppContext, timeline: Timeline, outbox: Lanes) -> None:
        self._app = app
        self._timeline = timeline
        self._outbox = outbox
        self._something_due = asyncio.Event()

    def wake(self) -> None:
        self._something_due.set()

    async def run(self) -> None:
        while True:
            await self._something_due.wait()
            self._something_due.clear()
            while due := await retry_redis(self._due):
                self._outbox.is_making_way = len(due) >= READ_AT_ONCE
                try:
                    for start in range(0, len(due), FIRED_AT_ONCE):
                        await asyncio.gather(*starmap(self._fire, due[start:][:FIRED_AT_ONCE]))
                finally:
                    self._outbox.is_making_way = False

    async def _due(self) -> list[tuple[Timer, float]]:
        return await self._timeline.due_timers(self._app.clock.now(), READ_AT_ONCE)

    async def _fire(self, timer: Timer, due_by: float) -> None:
        try:
            await self._app.transact(partial(fire, timer=timer, due_by=due_by))
        except Exception as error:
            log.exception("The timer of %s %s could not be handled", *timer)
            self._app.alerts.report(Alert.KEEPS_FAILING, type(error).__name__)
            await self._app.transact(partial(_put_off, timer=timer))


async def fire(work: UnitOfWork, timer: Timer, due_by: float) -> None:
    work.store.by_timer = True
    # A game's handler checks and moves its own deadline. Any other timer fires once.
    moment = due_by if timer.kind == GAME else await work.store.take_timer(timer)
    if moment is not None:
        await work.features.timers[timer.kind](work, timer.subject, moment)


async def _put_off(work: UnitOfWork, timer: Timer) -> None:
    work.store.set_timer(timer, work.now + RETRY_DAMAGED_AFTER)
    with suppress(NewerData):
        await work.emit(TimerFailed(timer))
