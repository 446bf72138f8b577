"""Updates waiting for the bot, and their delivery by long polling or by webhook."""

import asyncio
import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import aiohttp

from tgbot.playground.content import Json
from tgbot.playground.errors import ApiError

TAP_SECONDS, MESSAGE_SECONDS, INLINE_QUERY_SECONDS = 150, 24 * 3600, 30
WEBHOOK_RETRY_SECONDS = 0.2


class Waiting(NamedTuple):
    update: Json
    expires: float


class Updates:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.next_id = random.randrange(10**8, 10**9)  # noqa: S311
        self.waiting: deque[Waiting] = deque()
        self.allowed: list[str] = []
        self.webhook_url = ""
        self.last_error_date: int | None = None
        self._poller: asyncio.Future[bool] | None = None
        self._pusher: asyncio.Task[None] | None = None

    def add(self, kind: str, content: Json) -> Json:
        update = {"update_id": self.next_id, kind: content}
        if kind in self.allowed or (not self.allowed and kind != "chat_member"):
            self.next_id += 1
            self.repeat(update)
        return update

    def repeat(self, update: Json) -> None:
        lifetime = TAP_SECONDS if "callback_query" in update else MESSAGE_SECONDS
        if "inline_query" in update:
            lifetime = INLINE_QUERY_SECONDS
        self.waiting.append(Waiting(update, self._now() + lifetime))
        self.end_long_poll()

    @property
    def is_awaited(self) -> bool:
        """The bot has every update so far, and is waiting for the next."""
        return not self.waiting and self._poller is not None and not self._poller.done()

    def end_long_poll(self, *, displaced: bool = False) -> None:
        if self._poller and not self._poller.done():
            self._poller.set_result(displaced)

    async def poll(self, offset: int | None, limit: int, seconds: float) -> list[Json]:
        if self.webhook_url:
            raise ApiError(
                409,
                "Conflict: can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first",
            )
        self.end_long_poll(displaced=True)
        while offset and self.waiting and self.waiting[0].update["update_id"] < offset:
            self.waiting.popleft()
        self._drop_expired()
        if not self.waiting and await self._wait(seconds):
            raise ApiError(
                409,
                "Conflict: terminated by other getUpdates request; "
                "make sure that only one bot instance is running",
            )
        return [waiting.update for waiting in islice(self.waiting, limit)]

    def set_webhook(self, url: str, secret: str = "") -> None:
        if self._pusher:
            self._pusher.cancel()
        self.webhook_url = url
        self._pusher = asyncio.create_task(self._push(url, secret)) if url else None

    async def _wait(self, seconds: float) -> bool:
        self._poller = poller = asyncio.get_running_loop().create_future()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return bool(await poller)
        return False

    def _drop_expired(self) -> None:
        now = self._now()
        if any(waiting.expires < now for waiting in self.waiting):
            self.waiting = deque(waiting for waiting in self.waiting if waiting.expires >= now)

    async def _push(self, url: str, secret: str) -> None:
        self.end_long_poll(displaced=True)
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with aiohttp.ClientSession(headers=headers) as session:
            while True:
                self._drop_expired()
                if not self.waiting:
                    await self._wait(60)
                    continue
                try:
                    async with session.post(url, json=self.waiting[0].update) as response:
                        response.raise_for_status()
                except aiohttp.ClientError:
                    self.last_error_date = int(self._now())
                    await asyncio.sleep(WEBHOOK_RETRY_SECONDS)
                else:
                    self.waiting.popleft()
