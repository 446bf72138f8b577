"""One bot process: starting its loops together, and shutting them down cleanly."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

from aiohttp import web
from redis.exceptions import RedisError
from yarl import URL

from tgbot.config.settings import HOW_TO_SET_OWNER, SettingsError
from tgbot.runtime.after_restore import forget_again
from tgbot.runtime.after_upgrade import convert_tables
from tgbot.runtime.alert_sender import AlertSender
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.backups import (
    DailyBackups,
    back_up_older_format,
    newest_backup,
    record_forgettings,
)
from tgbot.runtime.botapi.answers import Answers
from tgbot.runtime.data_watch import DataWatch
from tgbot.runtime.endpoints import Endpoints
from tgbot.runtime.inbox.dispatch import add_handlers
from tgbot.runtime.inbox.receiver import MAX_WEBHOOK_BYTES, Receiver
from tgbot.runtime.inbox.worker import Worker
from tgbot.runtime.lanes import Lanes
from tgbot.runtime.outbox.sender import Sender
from tgbot.runtime.retries import retry_redis
from tgbot.runtime.shard_leases import ShardLeases
from tgbot.runtime.timers import TimerLoop
from tgbot.store.backup.file import BackupError
from tgbot.store.compaction import compacting
from tgbot.store.database import FORMAT
from tgbot.store.queues.timeline import Timeline
from tgbot.util.tasks import stop_all

DRAIN_SECONDS = 3

log = logging.getLogger(__name__)


class Service:
    """The composition root. Any number of services can share one Redis; each is run only once."""

    def __init__(self, app: AppContext) -> None:
        self.app = app
        add_handlers(app.api.application, app.features)
        timeline = Timeline(app.database)
        self._leases = ShardLeases(app.database)
        self._watch = DataWatch(app)
        self._answers = Answers(app.api)
        self._sender = Sender(app, self._leases)
        worker = Worker(app, self._sender, self._answers)
        updates = Lanes(worker.inbox, worker.handle, self._leases.wait_until_valid)
        self._lanes = (updates, self._sender.lanes)
        self._timers = TimerLoop(app, timeline, self._sender.lanes)
        self._receiver = Receiver(app, timeline, self._timers.wake)
        self._alerts = AlertSender(app)

    @property
    def is_idle(self) -> bool:
        """Whether this process has finished every entry that it has read, and every answer."""
        return not self._answers.under_way and all(lanes.is_idle for lanes in self._lanes)

    async def finish_work(self) -> None:
        """Wait for the updates, messages and answers in progress, and any that they cause."""
        while busy := [*self._answers.under_way, *(t for each in self._lanes for t in each.tasks)]:
            await asyncio.wait(busy)

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set, then drain. Raises on a fatal error."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.app.api.close)
            stack.callback(self._sender.close)
            website = await stack.enter_async_context(AsyncExitStack())
            await website.enter_async_context(self._website())
            # Alerts start first, since Redis may be down from the start.
            await self.app.api.open()
            alerting = [
                asyncio.create_task(each)
                for each in (self._alerts.send_all(), self._alerts.watch_redis())
            ]
            stack.push_async_callback(stop_all, alerting)
            await race(stop.wait(), self._connect())
            if stop.is_set():
                return
            readers = [asyncio.create_task(lanes.run()) for lanes in self._lanes]
            try:
                await race(
                    stop.wait(),
                    self._leases.run(self._lanes, self._lead),
                    self._watch.run(),
                    *map(_ending_of, (*readers, *alerting)),
                )
                await website.aclose()
                await self._drain()
                with suppress(RedisError, BackupError, OSError):  # The next start catches up.
                    if newest_backup(self.app):
                        await asyncio.wait_for(record_forgettings(self.app), 1)
            finally:
                await stop_all(readers)
                await self._leases.leave(self._lanes)
                for answer in list(self._answers.under_way):
                    answer.cancel()

    async def _connect(self) -> None:
        database, api = self.app.database, self.app.api
        await retry_redis(database.check_format)
        await retry_redis(self._watch.look)
        await retry_redis(partial(back_up_older_format, self.app))
        is_older = (await retry_redis(database.stored_format) or FORMAT) < FORMAT
        await retry_redis(database.stamp_format)
        if is_older:
            await retry_redis(partial(convert_tables, self.app))
        last_contact = await retry_redis(Timeline(database).last_contact)
        await api.connect(has_worked=last_contact is not None)
        log.info("Running as @%s", api.bot.username)
        if not self.app.settings.owner_ids:
            log.info("Nobody gets /admin and alerts yet. %s", HOW_TO_SET_OWNER)
        await retry_redis(partial(forget_again, self.app))

    async def _lead(self) -> None:
        async def publish_menus() -> None:
            await self.app.api.publish_menus(self.app.features.commands)
            await asyncio.Event().wait()

        async with compacting(self.app.database):
            await race(
                self._receiver.run(),
                self._timers.run(),
                publish_menus(),
                DailyBackups(self.app).run(),
            )

    async def _drain(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                # Wait for two idle checks in a row: a commit's messages take a moment to be read.
                quiet_looks = 0
                while quiet_looks < 2:
                    await self.finish_work()
                    await asyncio.sleep(0.02)
                    quiet_looks = quiet_looks + 1 if self.is_idle else 0

    @asynccontextmanager
    async def _website(self) -> AsyncIterator[None]:
        settings = self.app.settings
        if settings.port is None and not settings.webhook_url:
            yield
            return
        site = web.Application(client_max_size=MAX_WEBHOOK_BYTES + 1)
        site.add_routes(Endpoints(self.app, self._sender, self._watch).routes())
        if settings.webhook_url:
            site.router.add_post(
                URL(settings.webhook_url, encoded=True).raw_path, self._receiver.webhook
            )
        async with listening(site, settings.host, settings.listen_port):
            yield


async def _ending_of(task: asyncio.Task[None]) -> None:
    await asyncio.shield(task)


async def race(*runners: Coroutine[Any, Any, object]) -> None:
    """Run coroutines until one ends, cancel the others, and raise its error if it had one."""
    tasks = [asyncio.create_task(runner) for runner in runners]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await stop_all(tasks)
    for task in done:
        task.result()


@asynccontextmanager
async def listening(site: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Serve an application, and yield the port that it got."""
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.5, handler_cancellation=True)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"Cannot listen on HOST {host}, PORT {port}: {error.strerror}."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
