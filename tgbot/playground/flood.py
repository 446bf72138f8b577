"""Telegram's rate limits on sending."""

from collections import defaultdict, deque
from math import ceil

from tgbot.playground.errors import too_many_requests

OVERALL, CHAT_BURST, GROUP = (30, 1), (3, 3), (20, 60)
"""Each limit is (messages and edits, seconds)."""


class FloodControl:
    """Per-chat limits apply to all writes. `OVERALL` applies only to those that are not replies."""

    def __init__(self, everything: tuple[int, int] | None = None) -> None:
        """`everything` is a further limit on all writes, since the known ones are not exact."""
        self._everything = everything
        longest = max(OVERALL, everything or OVERALL)[0]
        self._sent: defaultdict[object, deque[float]] = defaultdict(lambda: deque(maxlen=longest))

    def admit(self, chat: int, now: float, *, is_reply: bool = False) -> None:
        """Count a message or an edit alike, or raise a 429 if it is over a limit."""
        limits: dict[object, tuple[int, int]] = {chat: CHAT_BURST}
        if chat < 0:
            limits[chat, "minute"] = GROUP
        if not is_reply:
            limits["overall"] = OVERALL
        if self._everything:
            limits["everything"] = self._everything
        for name, (count, seconds) in limits.items():
            sent = self._sent[name]
            # A wait longer than the window means that the system clock was set back.
            if len(sent) >= count and 0 < (wait := sent[-count] + seconds - now) <= seconds:
                raise too_many_requests(ceil(wait))
        for name in limits:
            self._sent[name].append(now)
