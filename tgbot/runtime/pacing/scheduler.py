"""The one scheduler for everything that is written to a chat."""

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.pacing.chat_limits import ChatLimits
from tgbot.runtime.pacing.slots import SlotQueue, Ticket
from tgbot.runtime.pacing.slowdown import Slowdown
from tgbot.runtime.retries import retry_redis
from tgbot.store.queues.queue import Priority
from tgbot.store.queues.sent import SenderCache

NON_REPLIES_A_SECOND = 27
"""The bot-wide rate for all but replies. Under Telegram's 30, as calls arrive unevenly."""


class Pacing:
    """Makes each write wait for its chat's limit and, unless it is a reply, for a bot-wide slot.

    A slot costs one call to Redis. During a `Slowdown`, replies wait too, alternating with the
    other messages. `wait_for_turn` also counts the write against its chat's limit. With flood
    control off, only a `retry_after` is waited for.
    """

    def __init__(self, app: AppContext) -> None:
        self._enabled = app.settings.flood_control
        self._clock = app.clock
        self._flood_waits = app.metrics.flood_waits
        self._sent = SenderCache(app.database)
        self._not_before: dict[int, float] = {}
        self._chats = ChatLimits()
        self._slowdown = Slowdown()
        self._slowed = SlotQueue((Priority.REPLY, Priority.NEWS), self._next_slowed_slot)
        self._non_replies = SlotQueue(
            (Priority.NEWS, Priority.TIMER, Priority.BULK), self._next_non_reply_slot
        )

    def close(self) -> None:
        self._slowed.close()
        self._non_replies.close()

    def hold_back(self, chat: int, seconds: float) -> None:
        """Pause one chat for a 429's `retry_after`. 429s in many chats slow all chats down."""
        now = self._clock.steady()
        self._flood_waits.inc()
        self._not_before = {each: at for each, at in self._not_before.items() if at > now}
        self._not_before[chat] = now + seconds
        if self._enabled:
            self._slowdown.refused(chat, now)

    def written(self, chat: int) -> None:
        """Record that Telegram accepted the chat's last booked write."""
        if self._enabled:
            self._chats.confirm(chat, self._clock.steady())
            self._slowdown.accepted(chat, self._clock.steady())

    def not_written(self, chat: int) -> None:
        """Cancel the chat's last booked write: a refused write does not count against the limit."""
        self._chats.cancel(chat)

    async def may_edit_now(self, chat: int) -> bool:
        """If a reply needs no wait, count it against the chat's limit and return True."""
        now = self._clock.steady()
        if self._chat_wait(chat) > 0 or self._slowdown.is_on(now):
            return False
        if self._enabled:
            self._chats.book(chat, now)
        return True

    async def wait_if_held_back(self, chat: int) -> None:
        """Wait only for a `retry_after`, for a call that counts against no rate limit."""
        now = self._clock.steady()
        if (wait := self._not_before.get(chat, now) - now) > 0:
            await self._clock.sleep(wait)

    async def wait_for_chat(self, chat: int, *, unhurried: bool = False) -> None:
        """Wait until the chat's own limit allows a write, without booking one."""
        while (wait := self._chat_wait(chat, unhurried=unhurried)) > 0:
            await self._clock.sleep(wait)

    async def wait_for_turn(
        self, chat: int, *, is_edit: bool, unhurried: bool = False, ticket: Ticket
    ) -> None:
        unhurried = unhurried and is_edit
        await self.wait_for_chat(chat, unhurried=unhurried)
        if self._enabled:
            await self._non_replies.wait(ticket)
            if ticket.priority is Priority.REPLY:
                await self._wait_if_slowed(ticket)
            await self.wait_for_chat(chat)  # In case another task has written there meanwhile.
            self._chats.book(chat, self._clock.steady(), unhurried=unhurried)

    def _chat_wait(self, chat: int, *, unhurried: bool = False) -> float:
        now = self._clock.steady()
        held = self._not_before.get(chat, now) - now
        return max(held, self._chats.wait(chat, now, unhurried=unhurried))

    async def _wait_if_slowed(self, ticket: Ticket) -> None:
        if self._slowdown.is_on(self._clock.steady()):
            await self._slowed.wait(ticket)

    async def _next_slowed_slot(self) -> None:
        await self._clock.sleep(self._slowdown.take(self._clock.steady()))

    async def _next_non_reply_slot(self) -> None:
        await self._wait_if_slowed(Ticket(Priority.NEWS))
        wait = await retry_redis(lambda: self._sent.reserve(1 / NON_REPLIES_A_SECOND))
        await self._clock.sleep(wait)
