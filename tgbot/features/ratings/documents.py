"""A group's rating tables, and the predictions made about a game."""

from msgspec import field

from tgbot.features.ratings.rules import Prediction, Predictor
from tgbot.games.documents.match import Match
from tgbot.rules.clock import QuietHours
from tgbot.rules.rating import Standing
from tgbot.store import sanity
from tgbot.store.documents import PROFILE_LIFETIME, Document, Section


class GroupRatings(Document, kw_only=True):
    """A group's tables of ratings and of predictions, by user id."""

    kind = "scores"
    lifetime = PROFILE_LIFETIME

    id: int
    all_time: dict[int, Standing] = {}
    month: int = 0
    this_month: dict[int, Standing] = {}
    month_zone: str = ""
    """The group's previous time zone, if it changed this month. The month must end in both."""
    day: str = ""
    today: list[list[int]] = []
    """The players of each game that format 2 rated on that day, as sorted ids."""
    predictors: dict[int, Predictor] = {}
    predictors_this_month: dict[int, Predictor] = {}

    def verify(self) -> None:
        sanity.verify_standings([*self.all_time.values(), *self.this_month.values()])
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
