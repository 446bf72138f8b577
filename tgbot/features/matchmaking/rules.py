"""How the users waiting for an opponent are paired."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations
from math import inf

from tgbot.rules.clock import DAY, HOUR, MINUTE
from tgbot.rules.outages import Outages

NEAR_POINTS = 150
CHOOSY_SECONDS = 15
"""How long a user is paired only with someone within `NEAR_POINTS` of their rating."""
OPPONENTS_TO_BE_LISTED = 5
"""How many different strangers a player must have met to appear on the bot-wide table."""


class Pace(StrEnum):
    QUICK = auto()
    SLOW = auto()


TURN_SECONDS = {Pace.QUICK: 2 * MINUTE, Pace.SLOW: 6 * HOUR}
WAIT_SECONDS = {Pace.QUICK: 10 * MINUTE, Pace.SLOW: DAY}


@dataclass(frozen=True, slots=True)
class Seeker:
    id: int
    points: int
    since: int


def possible_pairs(seekers: Sequence[Seeker], now: float) -> list[tuple[Seeker, Seeker]]:
    """The allowed pairs, closest in rating first. Ties go to those who have waited longest."""

    def gap(pair: tuple[Seeker, Seeker]) -> int:
        return abs(pair[0].points - pair[1].points)

    pairs = combinations(sorted(seekers, key=lambda seeker: seeker.since), 2)
    willing = (p for p in pairs if gap(p) <= NEAR_POINTS or now >= p[0].since + CHOOSY_SECONDS)
    return sorted(willing, key=gap)


def lapse_of(seeker: Seeker, pace: Pace, outages: Outages) -> int:
    """When a search times out. Time lost to outages does not count."""
    return seeker.since + WAIT_SECONDS[pace] + int(outages.seconds_between(seeker.since, inf))


def next_change(seekers: Sequence[Seeker], pace: Pace, now: float, outages: Outages) -> int:
    """When the next search times out, or starts accepting an opponent of any rating."""
    choosy_until = (seeker.since + CHOOSY_SECONDS for seeker in seekers)
    first_lapse = min(lapse_of(seeker, pace, outages) for seeker in seekers)
    return min([first_lapse, *(moment for moment in choosy_until if moment > now)])
