"""Detecting from 429s a bot-wide rate limit that Telegram has not stated, and staying under it."""

import logging
import math
from collections import deque
from collections.abc import Iterable

EVIDENCE_SECONDS, EVIDENCE_CHATS, EVIDENCE_SHARE = 5, 3, 0.05
"""429s imply a bot-wide limit if, in this time, they hit this many chats and share of writes."""
EVIDENCE_RATE = 10
"""Writes a second. Below this rate the bot cannot have hit a bot-wide limit."""
CUT, SLOWEST = 0.8, 5
GROWTH_A_SECOND = 1.03
LASTS_SECONDS = 120
MAX_CHATS = 10_000

log = logging.getLogger(__name__)


class Slowdown:
    """An adaptive rate for a process's writes: cut to just under what got through, then rising."""

    def __init__(self) -> None:
        self._accepted: deque[float] = deque()
        self._refused: list[float] = []
        self._still_refusing: set[int] = set()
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

    def accepted(self, chat: int, now: float) -> None:
        self._still_refusing.discard(chat)
        self._accepted.append(now)
        while self._accepted[0] < now - EVIDENCE_SECONDS:
            self._accepted.popleft()

    def refused(self, chat: int, now: float) -> None:
        if len(self._still_refusing) > MAX_CHATS:
            self._still_refusing.clear()
        # Ignore a chat's repeated 429, which shows a limit of its own, and a 429 just after a cut,
        # whose call was made at the old rate.
        is_evidence = chat not in self._still_refusing and now >= self._cut_at + 1
        self._still_refusing.add(chat)
        if is_evidence:
            self._refused = [*_since(now - EVIDENCE_SECONDS, self._refused), now]
            self._cut_if_limited(now)

    def _cut_if_limited(self, now: float) -> None:
        accepted = _since(now - EVIDENCE_SECONDS, self._accepted)
        got_through = len(_since(now - 1, accepted))
        is_fast = got_through + len(_since(now - 1, self._refused)) >= EVIDENCE_RATE
        if is_fast and len(self._refused) >= max(EVIDENCE_CHATS, EVIDENCE_SHARE * len(accepted)):
            self._rate = max(CUT * got_through, SLOWEST)
            if not self.is_on(now):
                log.warning("Many chats get 429s, so sending slows to %d a second", self._rate)
            self._cut_at, self._refused = now, []


def _since(moment: float, moments: Iterable[float]) -> list[float]:
    return [each for each in moments if each > moment]
