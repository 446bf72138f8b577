"""The application context, which every loop of the runtime is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.config.settings import Settings
from tgbot.feature import Feature
from tgbot.installed import FEATURES
from tgbot.runtime.alerts import Alerts
from tgbot.runtime.botapi.client import BotApi
from tgbot.runtime.clock import Clock
from tgbot.runtime.metrics import Metrics
from tgbot.runtime.retries import retry_conflicts, retry_redis
from tgbot.store.database import Database
from tgbot.store.queues.queue import Entry
from tgbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class AppContext:
    """The services that all loops share, and a way to run a use case in a transaction."""

    settings: Settings
    database: Database
    api: BotApi
    clock: Clock = field(default_factory=Clock)
    random: Random = field(default_factory=SystemRandom)
    metrics: Metrics = field(default_factory=Metrics)
    alerts: Alerts = field(default_factory=Alerts)
    features: Feature = field(default_factory=lambda: FEATURES)

    def new_work(self) -> UnitOfWork:
        transaction = Transaction(self.database, self.clock.now())
        return UnitOfWork(
            transaction,
            self.random,
            self.api.bot.username,
            self.settings.turn_seconds,
            self.features,
            self.settings.owner_ids,
        )

    async def transact(
        self, use_case: Callable[[UnitOfWork], Awaitable[object]], handled: Entry | None = None
    ) -> None:
        """Run a use case and commit it, retrying from the start on a conflict or a Redis error."""

        async def attempt() -> None:
            work = self.new_work()
            await use_case(work)
            await work.store.commit(handled)

        await retry_redis(partial(retry_conflicts, attempt))
