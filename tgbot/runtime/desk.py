"""Where a piece of work is set up, done and committed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom

from tgbot.play.work import Work
from tgbot.runtime.bot_api import BotApi
from tgbot.runtime.clock import Clock
from tgbot.runtime.metrics import Metrics
from tgbot.runtime.retries import despite_conflicts, patiently
from tgbot.settings import Settings
from tgbot.store.database import Database
from tgbot.store.queues import Entry
from tgbot.store.transaction import Transaction
from tgbot.subscribers import SUBSCRIBERS


@dataclass(frozen=True, slots=True)
class Desk:
    """The application context: the services that all loops share, and a transaction runner."""

    settings: Settings
    database: Database
    api: BotApi
    clock: Clock = field(default_factory=Clock)
    random: Random = field(default_factory=SystemRandom)
    metrics: Metrics = field(default_factory=Metrics)

    def new_work(self) -> Work:
        transaction = Transaction(self.database, self.clock.now())
        return Work(
            transaction, self.random, self.api.bot.username, self.settings.turn_seconds, SUBSCRIBERS
        )

    async def transact(
        self, use_case: Callable[[Work], Awaitable[object]], handled: Entry | None = None
    ) -> None:
        """Run a use case and commit it, again from the start if another commit got in between."""

        async def attempt() -> None:
            work = self.new_work()
            await use_case(work)
            await work.store.commit(handled)

        await patiently(partial(despite_conflicts, attempt))
