"""How long a group may be paused."""

from collections.abc import Sequence
from enum import auto
from math import inf

from tgbot.rules.clock import DAY, HOUR, Span, overlap
from tgbot.rules.refusal import Refusal, RefusalReason

MOST_DAYS, IN_DAYS = 14, 30
SHORTEST = HOUR


class PauseReason(RefusalReason):
    ALREADY_PAUSED = auto()
    NOT_PAUSED = auto()
    PAUSES_USED_UP = auto()


def latest_end(earlier: Sequence[Span], now: float) -> int:
    """When a pause that begins now must end, so that no `IN_DAYS` hold over `MOST_DAYS` of them."""
    left = MOST_DAYS * DAY - overlap(earlier, now - IN_DAYS * DAY, inf)
    if left < SHORTEST:
        raise Refusal(PauseReason.PAUSES_USED_UP, limit=MOST_DAYS)
    return int(now + left)
