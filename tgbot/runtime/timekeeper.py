"""Firing timers: a game's, only once it is certain that no move came in time."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from tgbot.play import forgetting
from tgbot.play.timers import fire
from tgbot.play.work import Work
from tgbot.rules.clock import HOUR
from tgbot.runtime.desk import Desk
from tgbot.runtime.retries import patiently
from tgbot.store.database import NewerData
from tgbot.store.timeline import Timeline
from tgbot.store.timers import FORGETTING, Timer

AT_ONCE = 256
"""Enough to stay ahead of the sender, few enough that taps get their turn between batches."""
RETRY_DAMAGED_AFTER = HOUR

log = logging.getLogger(__name__)


class Timekeeper:
    """Fires each due timer in a transaction of its own. One that fails is tried again later."""

    def __init__(self, desk: Desk, timeline: Timeline) -> None:
        self._desk = desk
        self._timeline = timeline
        self._something_due = asyncio.Event()

    def wake(self) -> None:
        self._something_due.set()

    async def run(self) -> None:
        while True:
            await self._something_due.wait()
            self._something_due.clear()
            due = await patiently(
                lambda: self._timeline.due_timers(self._desk.clock.now(), AT_ONCE)
            )
            if due:
                await asyncio.gather(*(self._fire(timer, due_by) for timer, due_by in due))
                self.wake()

    async def _fire(self, timer: Timer, due_by: float) -> None:
        try:
            await self._desk.transact(partial(fire, timer=timer, due_by=due_by))
        except Exception:
            log.exception("The timer of %s %s could not be handled", *timer)
            await self._desk.transact(partial(_put_off, timer=timer))


async def _put_off(work: Work, timer: Timer) -> None:
    work.store.set_timer(timer, work.now + RETRY_DAMAGED_AFTER)
    if timer.kind == FORGETTING:
        with suppress(NewerData):
            await forgetting.step_over(work)
