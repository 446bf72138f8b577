"""Sending alerts to the owners, straight to Telegram, and watching Redis's health for them."""

import asyncio
import logging
from contextlib import suppress

from redis.exceptions import RedisError
from telegram.error import TelegramError

from tgbot.chat.profiles import User
from tgbot.rules.clock import HOUR
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import is_retryable, pause_after
from tgbot.runtime.logs import redact
from tgbot.runtime.retries import pauses
from tgbot.store.health import memory_of
from tgbot.store.transaction import Transaction
from tgbot.ui.language import DEFAULT_LANGUAGE, isolated, language
from tgbot.ui.times import duration

AT_MOST_EVERY = HOUR
LOOK_SECONDS, DOWN_SECONDS, SEND_SECONDS = 5, 30, 30
LONGEST_PAUSE = 30

log = logging.getLogger(__name__)


class AlertSender:
    """Redis, while it answers, gives the owners' languages and shares the hourly limit."""

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._languages = dict.fromkeys(app.settings.owner_ids, DEFAULT_LANGUAGE)
        self._sent_at: dict[Alert, float] = {}

    async def send_all(self) -> None:
        alerts = self._app.alerts
        while await alerts.arrived.wait():
            alerts.arrived.clear()
            for alert in list(alerts.waiting):
                if self._languages and await self._is_due(alert):
                    for owner in self._languages:
                        await self._send(owner, alert, alerts.waiting[alert])
                del alerts.waiting[alert]

    async def watch_redis(self) -> None:
        app, answered = self._app, self._app.clock.now()
        while self._languages:
            await app.clock.sleep(LOOK_SECONDS)  # First, so that `DataWatch` sees what is damaged.
            try:
                memory = await memory_of(app.database)
                await self._read_languages()
            except RedisError:
                if app.clock.now() - answered > DOWN_SECONDS:
                    app.alerts.report(Alert.REDIS_DOWN)
            else:
                answered = app.clock.now()
                if memory.is_nearly_full:
                    app.alerts.report(Alert.NEARLY_FULL, memory.percent)
        await asyncio.Event().wait()

    async def _read_languages(self) -> None:
        store = Transaction(self._app.database, self._app.clock.now())
        for owner in await store.get_readable(User, self._languages):
            self._languages[owner.id] = owner.language

    async def _is_due(self, alert: Alert) -> bool:
        database, now = self._app.database, self._app.clock.now()
        key, sent_at = f"alert:{alert}", self._sent_at.get(alert, 0)
        with suppress(RedisError):
            await self._read_languages()
            sent_at = max(sent_at, int((await database.strings(key))[0] or 0))
        if is_due := now - sent_at >= AT_MOST_EVERY:
            self._sent_at[alert] = now
            with suppress(RedisError):
                await database.command("SET", database.prefix + key, int(now), "EX", AT_MOST_EVERY)
        return is_due

    async def _send(self, owner: int, alert: Alert, detail: str | int) -> None:
        t = language(self._languages[owner])
        if isinstance(detail, str):
            detail = isolated(redact(detail, self._app.settings.secrets))
        elif alert is Alert.OUTAGE:
            detail = duration(t, detail)
        text = t.directed(t(f"alert.{alert}", detail=detail))
        for pause in pauses(LONGEST_PAUSE):
            try:
                await self._app.api.call(
                    "sendMessage",
                    timeout_seconds=SEND_SECONDS,
                    chat_id=owner,
                    text=text,
                    parse_mode="HTML",
                )
            except TelegramError as error:
                if is_retryable(error):
                    await pause_after(error, pause)
                    continue
                log.warning(
                    "Owner %d cannot be alerted (%s). Have they started the bot?", owner, error
                )
            return
