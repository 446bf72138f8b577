"""Firing deadlines, once it is certain that no move came in time."""

import asyncio
import logging
from functools import partial

from tgbot.play.deadlines import attend
from tgbot.play.work import Work
from tgbot.rules.clock import HOUR
from tgbot.runtime.desk import Desk
from tgbot.runtime.retries import patiently
from tgbot.store.timeline import Timeline

AT_ONCE = 256
"""Enough to stay ahead of the sender, few enough that taps get their turn between batches."""
RETRY_DAMAGED_AFTER = HOUR

log = logging.getLogger(__name__)


class Timekeeper:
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
            game_ids, horizon = await patiently(partial(self._timeline.due, AT_ONCE))
            if game_ids:
                await asyncio.gather(*(self._attend(game_id, horizon) for game_id in game_ids))
                self.wake()

    async def _attend(self, game_id: str, horizon: float) -> None:
        try:
            await self._desk.transact(partial(attend, game_id=game_id, horizon=horizon))
        except Exception:
            log.exception("The deadline of game %s could not be handled", game_id)
            await self._desk.transact(partial(_put_off, game_id=game_id))


async def _put_off(work: Work, game_id: str) -> None:
    await work.store.prefetch([])
    work.store.schedule(game_id, work.now + RETRY_DAMAGED_AFTER)
