"""Rate limits on each user's input, so that one user's flood does not delay the others."""

from collections import OrderedDict
from collections.abc import Hashable

from telegram import Update

from tgbot.runtime.clock import Clock
from tgbot.ui.payloads import SettingChoice
from tgbot.ui.taps import read_tap

MAX_TRACKED = 10_000
MAX_SLOWING_SECONDS = 2
_INLINE = 0
"""Stands in for the chat id of an update from inline mode, which has none."""


class Buckets:
    """A token bucket for each key, kept as the moment when it will be full again."""

    def __init__(self, burst: int, seconds_each: float) -> None:
        self._burst = burst
        self._seconds_each = seconds_each
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def take(self, key: Hashable, now: float, timeout_seconds: float = 0) -> float | None:
        """Take a token and return the wait for it; or None, if that is over the timeout."""
        full_at = max(self._full_at.get(key, now), now)
        wait = max(full_at - now - (self._burst - 1) * self._seconds_each, 0)
        if wait > max(timeout_seconds, 0):
            return None
        self._full_at[key] = full_at + self._seconds_each
        self._full_at.move_to_end(key)
        if len(self._full_at) > MAX_TRACKED:
            self._full_at.popitem(last=False)
        return wait


class Throttle:
    """The rate limiter for each user's input. It counts in this process's memory."""

    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self._clock = clock
        self._enabled = enabled
        self._actions = Buckets(burst=20, seconds_each=0.25)
        self._group_messages = Buckets(burst=12, seconds_each=10)
        self._same_button = Buckets(burst=2, seconds_each=3)
        self._options = Buckets(burst=30, seconds_each=3)
        self._warnings = Buckets(burst=1, seconds_each=60)

    async def admits(self, update: Update, received_at: float) -> bool:
        """Whether to handle the update. Over the limit, it is briefly delayed or else refused.

        It is delayed only in a private chat, since in a group that would hold up other members.
        """
        if not (actor := self._actor(update)):
            return True
        (user, chat), waited = actor, max(self._clock.now() - received_at, 0)
        timeout_seconds = MAX_SLOWING_SECONDS - waited if user == chat else 0
        wait = self._actions.take(actor, self._clock.steady(), timeout_seconds)
        if wait:
            await self._clock.sleep(wait)
        return wait is not None

    def allows_group_message(self, update: Update) -> bool:
        """Whether this member may cause another group message. A group gets only 20 a minute."""
        if not (actor := self._actor(update)):
            return True
        tap, now = update.callback_query, self._clock.steady()
        read = read_tap(tap.data or "") if tap else None
        if read and issubclass(read.action.payload or object, SettingChoice):
            return self._options.take(actor, now) is not None
        if tap and self._same_button.take((actor, tap.data), now) is None:
            return False
        return self._group_messages.take(actor, now) is not None

    def may_warn(self, chat: int) -> bool:
        """Whether to warn a chat of too many queued replies. Rare, as the warning is one more."""
        return self._warnings.take(chat, self._clock.steady()) is not None

    def _actor(self, update: Update) -> tuple[int, int] | None:
        """The user and chat to count against. None for Telegram's own reports: they are exempt."""
        user, chat = update.effective_user, update.effective_chat
        acts = (
            update.callback_query or update.inline_query or (update.message and update.message.text)
        )
        return (user.id, chat.id if chat else _INLINE) if self._enabled and acts and user else None
