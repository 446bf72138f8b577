"""Keeping within Telegram's limits, counted in Redis so that all processes share them."""

import asyncio
from contextlib import nullcontext

from tgbot.runtime.desk import Desk
from tgbot.runtime.retries import patiently
from tgbot.store.sent import Sent, Window

# Each window is a little longer than Telegram's, since calls do not arrive as evenly as they leave.
OVERALL = Window("all", 30, 1.1)
NEWS = Window("news", 3, 0.125)
"""New messages leave evenly, with room to spare for edits, which a player is waiting for."""
CHAT_BURST, CHAT_SECONDS = 3, 3.2
GROUP_MESSAGES, GROUP_SECONDS = 20, 61
UNHURRIED_SECONDS = 5


class Pacing:
    """The rate limiter for what is sent. Waiting for a turn also books it.

    With flood control off it obeys only `retry_after`, which each process keeps for itself.
    """

    def __init__(self, desk: Desk) -> None:
        self._enabled = desk.settings.flood_control
        self._clock = desk.clock
        self._sent = Sent(desk.database)
        self._line = asyncio.Lock()
        self._timers_line = asyncio.Lock()
        self._not_before: dict[int, float] = {}

    def hold_back(self, chat: int, seconds: float) -> None:
        """Obey a `retry_after`, for this chat alone."""
        self._not_before[chat] = self._clock.now() + seconds

    async def may_edit_now(self, chat: int) -> bool:
        """Book an edit in a private chat if it needs no wait."""
        return chat not in self._not_before and not (
            self._enabled and any(await self._book(OVERALL))
        )

    async def wait_for_turn(
        self, chat: int, *, is_edit: bool, unhurried: bool = False, by_timer: bool = False
    ) -> None:
        if chat in self._not_before:
            await self._clock.sleep(self._not_before[chat] - self._clock.now())
            self._not_before.pop(chat, None)
        if not self._enabled:
            return
        own = [] if is_edit else [Window(str(chat), CHAT_BURST, CHAT_SECONDS)]
        if chat < 0:
            own.append(Window(f"{chat}:minute", GROUP_MESSAGES, GROUP_SECONDS))
            if is_edit and unhurried:
                own.append(Window(f"{chat}:unhurried", 1, UNHURRIED_SECONDS))
        if is_edit:
            while wait := max(await self._book(OVERALL, *own)):
                await self._clock.sleep(wait)
        else:
            while wait := await self._book_in_line(own, by_timer=by_timer):
                await self._clock.sleep(wait)

    async def _book_in_line(self, own: list[Window], *, by_timer: bool) -> float:
        """Wait in line for the overall limit, but step out of it to wait for the chat's own."""
        # Only one of the timers' letters stands in the line at a time.
        async with self._timers_line if by_timer else nullcontext(), self._line:
            while True:
                overall_wait, news_wait, *own_waits = await self._book(OVERALL, NEWS, *own)
                shared_wait = max(overall_wait, news_wait)
                if any(own_waits) or not shared_wait:
                    return max(own_waits)
                await self._clock.sleep(shared_wait)

    async def _book(self, *windows: Window) -> list[float]:
        return await patiently(lambda: self._sent.book(self._clock.now(), *windows))
