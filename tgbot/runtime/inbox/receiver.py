"""Getting updates from Telegram into the inbox, by long polling or by webhook."""

import hmac
import logging
import re
from collections.abc import Callable
from typing import Any

from aiohttp import web
from redis.exceptions import RedisError
from telegram.error import BadRequest, Conflict, TelegramError

from tgbot.config.settings import Settings, SettingsError
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import BotApi, Outage
from tgbot.runtime.botapi.responses import read_json
from tgbot.runtime.botapi.transport import TIMEOUT_SECONDS
from tgbot.runtime.inbox.dispatch import first_reads
from tgbot.runtime.inbox.intake import WANTED_UPDATES, arrival, id_of
from tgbot.runtime.retries import log_now_and_then, retry_redis, trouble_with_redis
from tgbot.store.queues.timeline import Arrival, Contact, Timeline

POLL_SECONDS = 3
"""Short, because a deadline fires only once a poll has shown that no move came in time."""
ALERT_FROM_SECONDS = 60
POLL_LIMIT = 100
MAX_WEBHOOK_BYTES = 2**20
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"  # noqa: S105  (the header's name)
_ABOUT_THE_WEBHOOK = re.compile("webhook|secret token|url|https")

log = logging.getLogger(__name__)


class WebhookRefused(SettingsError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"Telegram refuses WEBHOOK_URL ({reason}).")


async def set_webhook(api: BotApi, settings: Settings) -> None:
    try:
        await api.call(
            "setWebhook",
            url=settings.webhook_url,
            secret_token=settings.webhook_secret,
            allowed_updates=WANTED_UPDATES,
        )
    except BadRequest as error:
        words = error.message.lower()
        # The setting may be fine: an error that does not mention the webhook can come from a relay,
        # and a "temporary failure" is Telegram's own DNS look-up failing.
        if not _ABOUT_THE_WEBHOOK.search(words) or "temporary failure" in words:
            raise
        raise WebhookRefused(error.message) from None


class Receiver:
    """Stores each update before Telegram is told that it arrived, and records outages."""

    def __init__(self, app: AppContext, timeline: Timeline, on_due: Callable[[], None]) -> None:
        self._app = app
        self._settings, self._api, self._clock = app.settings, app.api, app.clock
        self._bot_id = int(app.settings.bot_token.partition(":")[0])
        self._timeline = timeline
        self._on_due = on_due
        self._last_contact: float | None = None
        self._webhook_has_worked = False
        self._outage = Outage()

    async def run(self) -> None:
        """Poll, or monitor the webhook. Only the leader runs this."""
        self._last_contact = await retry_redis(self._timeline.last_contact)
        listen = self._watch_webhook if self._settings.webhook_url else self._poll
        while True:
            try:
                await listen()
            except TelegramError as error:
                await self._outage.wait_out(error)

    async def _poll(self) -> None:
        offset, seconds = None, 0
        while True:
            began = self._clock.source()
            try:
                updates = await self._api.call(
                    "getUpdates",
                    timeout_seconds=seconds + TIMEOUT_SECONDS,
                    offset=offset,
                    limit=POLL_LIMIT,
                    timeout=seconds,
                    allowed_updates=WANTED_UPDATES,
                )
            except Conflict as conflict:
                if "webhook" not in conflict.message:
                    raise
                await self._api.call("deleteWebhook")
                continue
            await self._store(self._arrivals(updates), began, drained=len(updates) < POLL_LIMIT)
            # The next call's offset confirms these updates, now that they are stored. The offset is
            # used for that call only, because after a quiet week Telegram's ids start again,
            # possibly lower.
            ids = [known for update in updates if (known := id_of(update)) is not None]
            if updates and not ids:
                raise TelegramError("the updates have no ids")
            offset, seconds = (ids[-1] + 1 if ids else None), POLL_SECONDS
            self._outage = Outage()

    async def _watch_webhook(self) -> None:
        """Set the webhook and keep checking that it delivers. While it fails, game clocks pause."""
        url, caught_up = self._settings.webhook_url, False
        try:
            await set_webhook(self._api, self._settings)
        except WebhookRefused as error:
            if self._webhook_has_worked:  # Then the setting is not to blame.
                raise TelegramError(str(error)) from None
            raise
        self._webhook_has_worked = True
        began, last_error = self._clock.source(), None
        while True:
            info = await self._api.call("getWebhookInfo")
            if info.get("url") != url:
                raise TelegramError("the webhook was changed by someone else")
            self._outage = Outage()
            failed = info.get("last_error_date") != last_error
            caught_up = not info.get("pending_update_count") or (caught_up and not failed)
            last_error = info.get("last_error_date")
            if caught_up:
                await self._store([], began, drained=True)
            began = self._clock.source()
            await self._clock.sleep(POLL_SECONDS)

    def _arrivals(self, updates: list[Any]) -> list[Arrival]:
        found = filter(None, (arrival(update, self._bot_id) for update in updates))
        return [each._replace(reads=first_reads(self._app, each)) for each in found]

    async def _store(self, arrivals: list[Arrival], began: float, *, drained: bool) -> None:
        now, ended = self._clock.now(), self._clock.source()
        if seconds := self._clock.stepped_back():
            log.warning("The system clock went back %d s; running turns gain that time", seconds)
        # A call that took far longer than asked means that this process was suspended.
        contact = Contact(max(began, ended - 2 * POLL_SECONDS), ended, drained)
        if await retry_redis(lambda: self._timeline.receive(now, arrivals, contact)):
            self._on_due()
        if (gap := contact.began - (self._last_contact or ended)) > ALERT_FROM_SECONDS:
            self._app.alerts.report(Alert.OUTAGE, int(gap))
        self._last_contact = ended

    async def webhook(self, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._settings.webhook_secret.encode()):
            return web.Response(status=403, text="Wrong secret token.")
        if (request.content_length or 0) > MAX_WEBHOOK_BYTES:
            return web.Response(status=413, text="The body is larger than 1 MB.")
        try:
            update = read_json(await request.read())
        except (ValueError, RecursionError):
            update = {}
        if not isinstance(update.get("update_id"), int):
            return web.Response(status=400, text="The body is not an update.")
        if found := self._arrivals([update]):
            try:
                await self._timeline.receive(self._clock.now(), found)
            except RedisError as error:
                log_now_and_then(trouble_with_redis(error), error)
                return web.Response(status=503, text="The update could not be stored.")
        return web.Response()
