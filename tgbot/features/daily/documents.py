"""What is stored for the daily code."""

from datetime import date

from msgspec import field

from tgbot.chat.profiles import Group, User
from tgbot.features.daily import rules
from tgbot.features.daily.rules import Score
from tgbot.games.documents.match import Match
from tgbot.rules.cards import Table
from tgbot.rules.clock import DAY
from tgbot.rules.game import Status
from tgbot.rules.modes import Traits
from tgbot.rules.record import move_record
from tgbot.rules.view import view_of
from tgbot.store import sanity
from tgbot.store.documents import PROFILE_LIFETIME, Document, Section
from tgbot.store.indexes import Histogram
from tgbot.store.keys import declare_histograms
from tgbot.store.leaderboards import MONTH_LIFETIME, Leaderboard
from tgbot.store.migrations import Fields

DAY_LIFETIME = 3 * DAY


declare_histograms("solvers")


class DailyMatch(Match, kw_only=True):
    """A try: one player's game against a day's code."""

    mode = "daily"
    mode_traits = Traits(
        in_statistics=False,
        can_be_cancelled=False,
        has_turn_clock=False,
        has_plans=False,
        ends_quietly=True,
        counts_to_limits=False,
    )
    exported_with = "daily"
    lifetime = 30 * DAY  # Shorter than a game's, since there are far more of them.

    day: date
    par: int = rules.SHARED_CODE_PAR
    """Par hints at the code, so it is secret until the try ends."""

    @property
    def points(self) -> int:
        return rules.points(self.game, self.par)

    @property
    def accuracy(self) -> int:
        return rules.accuracy(view_of(self.game))

    def record(self) -> dict[str, object]:
        game = self.game
        ending = "solved" if rules.is_solved(game) else "failed"
        return {
            "day": self.day.isoformat(),
            "player": self.players[rules.SOLVER].id,
            "table": list(game.deal.table),
            "code": list(game.deal.codes[rules.HOLDER]),
            "moves": [
                {key: value for key, value in move.items() if key not in ("player", "target")}
                for move in map(move_record, game.history)
            ],
            "status": "running" if game.status is Status.RUNNING else ending,
            "par": self.par,
            "points": self.points,
        }


class DailyPlayer(Section):
    stored_in = User.kind

    day: date | None = field(default=None, name="daily_day")
    """The day of their latest try."""
    latest_try: str = field(default="", name="daily_try")
    streak: rules.Streak = field(default=rules.Streak(), name="daily_streak")
    groups: list[tuple[date, int]] = field(default=[], name="daily_groups")
    """(day, group lane) for each group card tapped before finishing that day's try."""
    nudges_since: date | None = None
    """The day they turned reminders on or last played. None while reminders are off."""


class MorningCard(Section):
    """A group's setting to have the daily card posted every morning."""

    stored_in = Group.kind

    since: date | None = field(default=None, name="mornings_since")
    """The day it was turned on or the card was last tapped. None while it is off."""
    thread: int | None = field(default=None, name="daily_thread")


def _keep_only_the_table(puzzle: Fields) -> None:
    """Migrate from format 2. Its shared code can go, since each try stores its own copy."""
    puzzle["table"] = puzzle["deal"]["table"]


class DailySecret(Document, kw_only=True):
    """The secret that all daily tables and codes derive from. Each new day extends its expiry."""

    kind = "secret"
    lifetime = PROFILE_LIFETIME

    id: str
    value: str

    def __repr__(self) -> str:
        return "DailySecret(…)"


class DailyTable(Document, kw_only=True):
    """One day's table as first dealt, so that not even an upgrade changes it during the day."""

    kind = "puzzle"
    lifetime = DAY_LIFETIME
    migrations = {2: _keep_only_the_table}

    id: str
    table: Table
    forgotten: list[str] = []
    """Hashes of the users who tried it and then used /forgetme. They get no second try."""

    def verify(self) -> None:
        sanity.verify_table(self.table, seats=2)


class DailyCards(Document, kw_only=True):
    """The cards that show a group's tables. Its id is the group's lane."""

    kind = "ranking"
    lifetime = MONTH_LIFETIME
    is_part_of_play = True

    id: int
    shown: list[date] = []
    """Which of today and yesterday have a card, in order."""
    thread: int | None = None
    """The thread in which the last card was posted."""
    changes: int = 0
    """Raised with each change to a table. Two at once then conflict, and no card misses one."""
    days: dict[date, dict[int, Score]] = {}
    """This and `months` are the tables of format 2, until `cards_of` moves them."""
    months: dict[int, dict[int, Score]] = {}

    def verify(self) -> None:
        for month in self.months:
            sanity.verify_month(month)
        for table in (*self.days.values(), *self.months.values()):
            for row in table.values():
                _merit(row)


def day_table(group: Group, day: date) -> Leaderboard[Score]:
    return _table(group, day.isoformat(), DAY_LIFETIME)


def month_table(group: Group, month: int) -> Leaderboard[Score]:
    return _table(group, str(month), MONTH_LIFETIME)


def _table(group: Group, period: str, lifetime: int) -> Leaderboard[Score]:
    return Leaderboard("daily", group.lane, period, Score, _merit, lifetime, is_on_a_card=True)


def _merit(row: Score) -> float:
    sanity.verify_counts(row.points, row.days, row.accuracy)
    return row.rank


def solvers(day: date) -> Histogram:
    """The histogram of a day's solvers by `rules.rank_number`. Format 2 counted bare points."""
    return Histogram(f"solvers:{day}", DAY_LIFETIME)
