"""A group's rating tables, and the predictions made about a game."""

from typing import NamedTuple

from msgspec import field

from tgbot.features.ratings.rules import Prediction, Predictor
from tgbot.games.documents.match import Match
from tgbot.rules.clock import QuietHours
from tgbot.rules.rating import Standing
from tgbot.store import sanity
from tgbot.store.documents import PROFILE_LIFETIME, Document, Section
from tgbot.store.leaderboards import MONTH_LIFETIME, Leaderboard


class Tables(NamedTuple):
    """A group's two leaderboards for one period."""

    players: Leaderboard[Standing]
    predictors: Leaderboard[Predictor]


def _points(row: Standing) -> int:
    sanity.verify_standings([row])
    return row.points


def _merit(row: Predictor) -> int:
    """More right predictions rank first, and then fewer made."""
    sanity.verify_counts(row.right, row.made)
    return row.right * sanity.GREATEST_COUNT - row.made


class GroupRatings(Document, kw_only=True):
    """The day and month that a group's ratings have reached. Its `tables` are stored apart."""

    kind = "scores"
    lifetime = PROFILE_LIFETIME

    id: int
    lane: int = 0
    """The id in its tables' names. Kept here too, so that they outlast a damaged profile."""
    month: int = 0
    month_zone: str = ""
    """The group's previous time zone, if it changed this month. The month must end in both."""
    day: str = ""
    today: list[list[int]] = []
    """The players of each game that format 2 rated on that day, as sorted ids."""
    all_time: dict[int, Standing] = {}
    """This and the rest are the tables of formats 1 and 2, until `ratings_of` moves them."""
    this_month: dict[int, Standing] = {}
    predictors: dict[int, Predictor] = {}
    predictors_this_month: dict[int, Predictor] = {}

    def tables(self, *, all_time: bool) -> Tables:
        period = "all-time" if all_time else str(self.month)
        lifetime = PROFILE_LIFETIME if all_time else MONTH_LIFETIME
        return Tables(
            Leaderboard("ratings", self.lane, period, Standing, _points, lifetime),
            Leaderboard("predictors", self.lane, period, Predictor, _merit, lifetime),
        )

    @property
    def both_periods(self) -> tuple[Tables, Tables]:
        return self.tables(all_time=True), self.tables(all_time=False)

    def verify(self) -> None:
        sanity.verify_standings([*self.all_time.values(), *self.this_month.values()])
        for row in (*self.predictors.values(), *self.predictors_this_month.values()):
            _merit(row)
        if self.month:
            sanity.verify_month(self.month)
        if self.month_zone:
            sanity.verify_quiet(QuietHours(zone=self.month_zone))


class Predictions(Section):
    stored_in = Match.kind

    by_spectator: dict[int, Prediction] = field(default={}, name="predictions")
    """The predictions by user id. Each is secret while the game runs."""

    def verify(self, match: Match) -> None:
        sanity.verify_places((p.winner for p in self.by_spectator.values()), len(match.players))

    def forget(self, user_id: int) -> None:
        self.by_spectator.pop(user_id, None)
