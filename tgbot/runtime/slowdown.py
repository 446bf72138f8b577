"""Finding, from its 429s, an overall limit that Telegram has not stated."""

import logging
import math
from collections import deque

EVIDENCE_SECONDS, EVIDENCE_CHATS, EVIDENCE_SHARE = 5, 3, 0.05
"""429s mean an overall limit if, in this time, they hit so many chats and this share of writes."""
CUT, SLOWEST = 0.8, 2
GROWTH_A_SECOND = 1.03
LASTS_SECONDS = 120

log = logging.getLogger(__name__)


class Slowdown:
    """A rate for all of one process's writes: just under what got through, then rising again."""

    def __init__(self) -> None:
        self._accepted: deque[float] = deque()
        self._refused: dict[int, float] = {}
        self._cut_at = self._next_at = -math.inf
        self._rate = 0.0

    def is_on(self, now: float) -> bool:
        return now < self._cut_at + LASTS_SECONDS

    def take(self, now: float) -> float:
        """Take the next slot, and return the seconds until it."""
        if not self.is_on(now):
            return 0
        slot = max(self._next_at, now)
        self._next_at = slot + 1 / (self._rate * GROWTH_A_SECOND ** (now - self._cut_at))
        return slot - now

    def accepted(self, now: float) -> None:
        self._accepted.append(now)
        while self._accepted[0] < now - EVIDENCE_SECONDS:
            self._accepted.popleft()

    def refused(self, chat: int, now: float) -> None:
        if now < self._cut_at + 1:  # That call left before the cut.
            return
        since = now - EVIDENCE_SECONDS
        self._refused = {each: at for each, at in self._refused.items() if at > since} | {chat: now}
        accepted = [at for at in self._accepted if at > since]
        if len(self._refused) >= max(EVIDENCE_CHATS, EVIDENCE_SHARE * len(accepted)):
            self._rate = max(CUT * sum(at > now - 1 for at in accepted), SLOWEST)
            if not self.is_on(now):
                log.warning(
                    "Telegram limits many chats, so sending slows to %d a second", self._rate
                )
            self._cut_at, self._refused = now, {}
