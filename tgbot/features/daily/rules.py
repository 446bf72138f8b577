"""The daily code's deal, streaks and scoring. Par is how many questions a code should take."""

from dataclasses import dataclass, replace
from datetime import date
from enum import auto
from math import log2
from random import Random

from tgbot.deduction.accuracy import accuracy_of, judge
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
"""The seats of the player, and of the placeholder that holds the code."""

FULL_POINTS, POINTS_AT_PAR = 15, 8

SHARED_CODE_PAR = 7
"""The par of format 2 tries, when everyone had the same code. It preserves their points."""

IGNORED_DAYS = 7
"""Reminders and morning cards stop after this many days of being ignored."""


class DailyReason(RefusalReason):
    ALREADY_TRIED = auto()


@dataclass(frozen=True, slots=True)
class Streak:
    """The latest run of days solved. Yesterday's code may be solved after today's."""

    last: date | None = None
    length: int = 0
    before_gap: int = 0
    """The previous run's length, if one day separates the two. Solving that day joins them."""
    failed: date | None = None
    """The last day lost by a wrong guess or by giving up. An outage does not excuse it."""

    def after_solving(self, day: date, outages: Outages) -> "Streak":
        return self._joined(day, outages, gain=1)

    def after_failing(self, day: date) -> "Streak":
        return replace(self, failed=max(day, self.failed or day))

    def after_excusing(self, day: date, outages: Outages) -> "Streak":
        """The streak after a day lost to an outage, which neither extends nor breaks it."""
        return self._joined(day, outages, gain=0)

    def on(self, today: date, outages: Outages) -> int:
        """The streak's length on `today`, or 0 if a day has been missed since the last solved."""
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
    """The streak and ranking shown with a finished try."""

    streak: int
    solvers: int
    """How many have solved this day's code so far, including this player if they did."""
    ahead: int
    """How many of those solvers have more points, or as many with a higher accuracy."""


@dataclass(frozen=True, slots=True)
class Score:
    """One member's row in a group's table, for a day or a month."""

    name: str
    points: int = 0
    days: int = 0
    accuracy: int = 0
    """In percent, summed over the days. 0 in rows of format 2."""

    @property
    def rank(self) -> float:
        """Higher is better: by points, and then by mean accuracy."""
        return rank_number(self.points, 0) + self.accuracy / max(self.days, 1)

    def plus(self, earlier: "Score") -> "Score":
        return Score(
            self.name,
            self.points + earlier.points,
            self.days + earlier.days,
            self.accuracy + earlier.accuracy,
        )


@dataclass(frozen=True, slots=True)
class Places:
    """Where a member stands in their group's tables, counting from 1."""

    today: int
    players_today: int
    this_month: int


def closing_of(day: date) -> float:
    """A try can be finished until the next day ends."""
    return start_of(day + 2 * ONE_DAY)


def is_excused(day: date, outages: Outages) -> bool:
    """Whether outages covered an hour of the day, or its end. Missing it then breaks no streak."""
    start, end = start_of(day), start_of(day + ONE_DAY)
    return outages.seconds_between(start, end) >= HOUR or outages.seconds_between(end - 1, end) > 0


def days_between(earlier: date, later: date) -> list[date]:
    """The days strictly between the two dates."""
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


def accuracy(ended: View) -> int:
    """In percent, and 0 without a question."""
    return accuracy_of(judge(ended, SOLVER)) or 0


def rank_number(points: int, accuracy: int) -> int:
    """Points and their tie-break as one number, for the histogram of a day's solvers."""
    return 1000 * points + accuracy


def par_of(puzzle: Deal) -> int:
    odds = odds_after(puzzle.rules.deck, puzzle.table)
    return round(-log2(odds.chance(BIT[puzzle.codes[HOLDER]], EVERY_CODE)))
