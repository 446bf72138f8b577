"""Telegram's limits on sending."""

from collections import defaultdict, deque
from math import ceil

from tgbot.playground.errors import too_many_requests

OVERALL, CHAT_BURST, GROUP = (30, 1), (3, 3), (20, 60)
"""So many messages in so many seconds."""


class FloodControl:
    def __init__(self) -> None:
        self._sent: defaultdict[object, deque[float]] = defaultdict(
            lambda: deque(maxlen=OVERALL[0])
        )

    def admit(self, chat: int, now: float, *, is_edit: bool) -> None:
        limits: dict[object, tuple[int, int]] = {"overall": OVERALL}
        if not is_edit:
            limits[chat] = CHAT_BURST
        if chat < 0:
            limits[chat, "minute"] = GROUP
        for name, (count, seconds) in limits.items():
            sent = self._sent[name]
            if len(sent) >= count and (wait := sent[-count] + seconds - now) > 0:
                raise too_many_requests(ceil(wait))
        for name in limits:
            self._sent[name].append(now)
