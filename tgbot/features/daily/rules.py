"""A daily code's par: how many questions it should take. A rare code takes more."""

from dataclasses import dataclass, replace
from datetime import date
from enum import auto
from math import log2
from random import Random

from tgbot.deduction.odds import odds_after
from tgbot.rules.cards import CODE_LENGTH, Table, cards_left, to_code
from tgbot.rules.clock import HOUR, ONE_DAY, start_of
from tgbot.rules.code_set import BIT, EVERY_CODE
from tgbot.rules.deal import EMPTY_HAND, Deal, deal
from tgbot.rules.digests import keyed
from tgbot.rules.game import Game
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Ask
from tgbot.rules.outages import Outages
from tgbot.rules.refusal import RefusalReason
from tgbot.rules.view import View

SOLVER, HOLDER = 0, 1
"""The seats."""

FULL_POINTS, POINTS_AT_PAR = 15, 8

SHARED_CODE_PAR = 7
"""For tries from format 2, when all had one code. It gives them the points that they had then."""

IGNORED_DAYS = 7
"""A nudge or a morning card comes for so many days without anyone playing, and then stops."""


class DailyReason(RefusalReason):
    ALREADY_TRIED = auto()


@dataclass(frozen=True, slots=True)
class Streak:
    """The latest run of days solved. Yesterday's code may be solved after today's."""

    last: date | None = None
    length: int = 0
    before_gap: int = 0
    """The length of the previous run, if one day parts the two. Solving that day joins them."""
    failed: date | None = None
    """The latest day that was lost by a guess or given up, which no outage excuses."""

    def after_solving(self, day: date, outages: Outages) -> "Streak":
        return self._joined(day, outages, gain=1)

    def after_failing(self, day: date) -> "Streak":
        return replace(self, failed=max(day, self.failed or day))

    def after_excusing(self, day: date, outages: Outages) -> "Streak":
        """The day adds nothing, and breaks nothing."""
        return self._joined(day, outages, gain=0)

    def on(self, today: date, outages: Outages) -> int:
        """It stands for as long as today's code can still add to it."""
        return self.length if self.last and not self._missed(self.last, today, outages) else 0

    def _joined(self, day: date, outages: Outages, gain: int) -> "Streak":
        if self.last is None:
            return Streak(day, gain, 0, self.failed)
        missed = self._missed(min(day, self.last), max(day, self.last), outages)
        if day < self.last:
            earlier = 0 if is_excused(day, outages) else self.before_gap
            joined = replace(self, length=earlier + gain + self.length, before_gap=0)
            return self if missed else joined
        if missed:
            return Streak(day, gain, self.length if missed == 1 else 0, self.failed)
        return Streak(day, self.length + gain, 0, self.failed)

    def _missed(self, earlier: date, later: date, outages: Outages) -> int:
        days = days_between(earlier, later)
        return sum(day == self.failed or not is_excused(day, outages) for day in days)


@dataclass(frozen=True, slots=True)
class Result:
    """What a finished try is measured against."""

    streak: int
    solvers: int
    """So far, this player included."""
    ahead: int
    """How many of them have more points."""


@dataclass(frozen=True, slots=True)
class Score:
    """One member's row in a group's table, for a day or a month."""

    name: str
    points: int = 0
    days: int = 0


def closing_of(day: date) -> float:
    """A try can be finished until the next day ends."""
    return start_of(day + 2 * ONE_DAY)


def is_excused(day: date, outages: Outages) -> bool:
    """Whether an outage took an hour of the day, or its end. Nobody is blamed for missing it."""
    start, end = start_of(day), start_of(day + ONE_DAY)
    return outages.seconds_between(start, end) >= HOUR or outages.seconds_between(end - 1, end) > 0


def days_between(earlier: date, later: date) -> list[date]:
    """Without those two."""
    return [earlier + n * ONE_DAY for n in range(1, (later - earlier).days)]


def table_for(secret: str, day: date) -> Table:
    return deal(HouseRules(), 2, Random(keyed(secret, "table", day))).table  # noqa: S311


def deal_for(secret: str, day: date, table: Table, user_id: int) -> Deal:
    """Each player has a code of their own, so that nobody can pass on the answer."""
    rest = list(cards_left(HouseRules().deck, table).elements())
    random = Random(keyed(secret, "code", day, user_id))  # noqa: S311
    return Deal(HouseRules(), table, (EMPTY_HAND, to_code(random.sample(rest, CODE_LENGTH))))


def questions_in(game: Game | View) -> int:
    return sum(isinstance(move, Ask) for move, _ in game.history)


def is_solved(game: Game | View) -> bool:
    return game.winner == SOLVER


def points_after(questions: int, par: int) -> int:
    return min(max(POINTS_AT_PAR + par - questions, 1), FULL_POINTS)


def points(game: Game | View, par: int) -> int:
    return points_after(questions_in(game), par) if is_solved(game) else 0


def par_of(puzzle: Deal) -> int:
    odds = odds_after(puzzle.rules.deck, puzzle.table)
    return round(-log2(odds.chance(BIT[puzzle.codes[HOLDER]], EVERY_CODE)))
