"""Noticing that Redis has lost everything, or that keys have been set aside."""

import asyncio
import logging
from functools import partial

from tgbot.games.service.repairs import set_missing_timers
from tgbot.rules.clock import DAY
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.backups import newest_backup, restore_command
from tgbot.runtime.retries import retry_redis
from tgbot.store.keys import DAMAGE_COUNT, EMPTIED, TIMERS_LOST

LOOK_SECONDS = 2
KEYS_AT_ONCE = 40
ALARM_SECONDS = 7 * DAY
WHAT_NOW = (
    "Stop the bot and run `tgbot restore --replace FILE`; or, to go on without the old data, "
    "run `tgbot check --repair`."
)

log = logging.getLogger(__name__)


class DataWatch:
    """Watches for data loss. Findings are kept in Redis, so all processes and the doctor agree."""

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._database = app.database
        self._metrics = app.metrics
        self._damage: int | None = None
        self._timers_lost: bytes | None = None
        self.is_emptied = False
        self.has_stamped = newest_backup(app) is not None
        """Whether the format was ever stored. Until then, a missing one means a new database."""

    async def run(self) -> None:
        self.has_stamped = True
        while True:
            await retry_redis(self.look)
            if self._timers_lost:
                await retry_redis(self._derive_timers)
            await asyncio.sleep(LOOK_SECONDS)

    async def look(self) -> None:
        database = self._database
        stamp, damage, emptied, self._timers_lost = await database.strings(
            "format", DAMAGE_COUNT, EMPTIED, TIMERS_LOST
        )
        if stamp is None and self.has_stamped:
            if not await database.command("EXISTS", database.prefix + DAMAGE_COUNT):
                await database.command("SET", database.prefix + EMPTIED, 1, "EX", ALARM_SECONDS)
                emptied = b"1"
            await database.stamp_format()
        if emptied and not self.is_emptied:
            log.critical("REDIS HAS COME BACK EMPTY: every game and rating is gone. %s", WHAT_NOW)
            self._app.alerts.report(Alert.EMPTIED, restore_command(self._app))
        self.is_emptied = bool(emptied)
        self._metrics.emptied.set(self.is_emptied)
        self._note_damage(int(damage or 0))

    async def _derive_timers(self) -> None:
        """Rebuild lost timers from the documents. Otherwise running clocks would never run out."""
        database, before, is_whole = self._database, self._timers_lost, True
        async for keys in database.scan_batches():
            for start in range(0, len(keys), KEYS_AT_ONCE):
                some = keys[start : start + KEYS_AT_ONCE]
                try:
                    await self._app.transact(partial(set_missing_timers, keys=some))
                except Exception:
                    is_whole = False
                    log.exception("Some timers could not be derived. Run `tgbot check --repair`.")
        if await database.strings(TIMERS_LOST) == [before]:
            await database.command("DEL", database.prefix + TIMERS_LOST)
        if is_whole:
            log.warning("The timers that were set aside have been derived anew")

    def _note_damage(self, count: int) -> None:
        if (more := count - (self._damage or 0)) > 0:
            self._metrics.damage.inc(more)
            if self._damage is not None:
                log.warning("Damaged keys were set aside: %d. See `tgbot check`.", more)
                self._app.alerts.report(Alert.DAMAGE, more)
        self._damage = count
