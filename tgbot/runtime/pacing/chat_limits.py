"""Telegram's per-chat rate limits, which edits and new messages share."""

import math
from collections import OrderedDict, deque
from dataclasses import dataclass, field

CHAT_BURST, CHAT_SECONDS = 3, 3.05
GROUP_MESSAGES, GROUP_SECONDS = 20, 60.5
UNHURRIED_SECONDS = 5


@dataclass(slots=True)
class _Recent:
    writes: deque[float] = field(default_factory=lambda: deque(maxlen=GROUP_MESSAGES))
    last_unhurried: float = -math.inf


class ChatLimits:
    """Each chat's recent writes, kept in memory since one process does all of a chat's writing.

    After a restart or a handover the count starts afresh, and a 429 corrects it.
    """

    def __init__(self) -> None:
        self._chats: OrderedDict[int, _Recent] = OrderedDict()

    def wait(self, chat: int, now: float, *, unhurried: bool = False) -> float:
        """The seconds until the chat's limits allow another write."""
        if (recent := self._chats.get(chat)) is None:
            return 0
        limits, free_at = [(CHAT_BURST, CHAT_SECONDS)], [now]
        if chat < 0:
            limits.append((GROUP_MESSAGES, GROUP_SECONDS))
            if unhurried:
                free_at.append(recent.last_unhurried + UNHURRIED_SECONDS)
        writes = recent.writes
        free_at += [writes[-count] + seconds for count, seconds in limits if len(writes) >= count]
        return max(free_at) - now

    def book(self, chat: int, now: float, *, unhurried: bool = False) -> None:
        recent = self._chats[chat] = self._chats.get(chat) or _Recent()
        self._chats.move_to_end(chat)
        recent.writes.append(now)
        if unhurried:
            recent.last_unhurried = now
        while next(iter(self._chats.values())).writes[-1] < now - GROUP_SECONDS:
            self._chats.popitem(last=False)

    def confirm(self, chat: int, now: float) -> None:
        """Move the last booked write to `now`, the latest that Telegram can have counted it."""
        if recent := self._chats.get(chat):
            recent.writes[-1] = now

    def cancel(self, chat: int) -> None:
        if recent := self._chats.get(chat):
            recent.writes.pop()
            if not recent.writes:
                del self._chats[chat]
