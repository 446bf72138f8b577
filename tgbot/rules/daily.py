"""The daily code: its day, its deal, its points and streaks."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from tgbot.rules.cards import CODE_LENGTH, cards_left, to_code
from tgbot.rules.clock import QuietHours
from tgbot.rules.deal import EMPTY_HAND, Deal, deal
from tgbot.rules.digests import keyed
from tgbot.rules.game import Game
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Ask
from tgbot.rules.view import View

SOLVER, HOLDER = 0, 1
"""The seats."""
FULL_POINTS = 15
ONE_DAY = timedelta(days=1)
IGNORED_DAYS = 7
"""A nudge or a morning card comes for so many days without anyone playing, and then stops."""
_TEHRAN = QuietHours()


def day_of(moment: float) -> date:
    return _TEHRAN.local(moment).date()


def start_of(day: date) -> float:
    return _TEHRAN.moment(day, 0)


def closing_of(day: date) -> float:
    """A try can be finished until the next day ends."""
    return start_of(day + 2 * ONE_DAY)


def deal_for(secret: str, day: date) -> Deal:
    # The table is public, so the code is drawn by a generator that has given nothing away.
    table = deal(HouseRules(), 2, Random(keyed(secret, "table", day))).table  # noqa: S311
    rest = list(cards_left(HouseRules().deck, table).elements())
    code = to_code(Random(keyed(secret, "code", day)).sample(rest, CODE_LENGTH))  # noqa: S311
    return Deal(HouseRules(), table, (EMPTY_HAND, code))


def questions_in(game: Game | View) -> int:
    return sum(isinstance(move, Ask) for move, _ in game.history)


def is_solved(game: Game | View) -> bool:
    return game.winner == SOLVER


def points_after(questions: int) -> int:
    return max(FULL_POINTS - questions, 1)


def points(game: Game | View) -> int:
    return points_after(questions_in(game)) if is_solved(game) else 0


@dataclass(frozen=True, slots=True)
class Streak:
    """The latest run of days solved. Yesterday's code may be solved after today's."""

    last: date | None = None
    length: int = 0
    before_gap: int = 0
    """The length of the run that one open day parts from this one."""

    def after_solving(self, day: date) -> "Streak":
        gap = (day - self.last).days if self.last else None
        if gap == 1:
            return Streak(day, self.length + 1)
        if gap == -1:
            return Streak(self.last, self.before_gap + 1 + self.length)
        return Streak(day, 1, self.length if gap == 2 else 0)

    def on(self, today: date) -> int:
        """It stands for as long as today's code can still add to it."""
        return self.length if self.last and today - self.last <= ONE_DAY else 0


@dataclass(frozen=True, slots=True)
class Result:
    """What a finished try is measured against."""

    par: int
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
