"""What is stored about finding an opponent, and about ratings against strangers."""

from datetime import date

from msgspec import field

from tgbot.chat.profiles import User
from tgbot.features.matchmaking.rules import Pace, Seeker
from tgbot.games.documents.match import Match, PrivateMatch
from tgbot.games.documents.rivalry import Rivalry
from tgbot.rules.clock import DAY
from tgbot.rules.modes import Traits
from tgbot.rules.rating import Standing
from tgbot.store import sanity
from tgbot.store.documents import GAME_LIFETIME, Document, Section

LISTED_DAYS = 90


class StrangersMatch(Match, kw_only=True):
    """A duel between two people who asked for any opponent."""

    mode = "matched"
    mode_traits = Traits(rated=True, among_strangers=True)

    ratings: tuple[int, ...] = ()
    """Each seat's points on the bot-wide table, if this game changed them."""

    def record(self) -> dict[str, object]:
        """The export record, in which this counts as a rated private game."""
        return super().record() | {"mode": PrivateMatch.mode}

    def verify(self) -> None:
        super().verify()
        sanity.require(len(self.ratings) in (0, len(self.players)))


class RatedPlayer(Section):
    """A user's rating against strangers."""

    stored_in = User.kind

    standing: Standing | None = None
    rated_on: date | None = None
    """The day of the user's last rated game. Format 2 did not store it."""
    is_shown: bool = field(default=False, name="on_ladder")
    """The user has agreed to be listed on the bot-wide table."""
    has_met_enough: bool = False
    """The user has played rated games against enough different strangers to be listed."""

    def verify(self, user: User) -> None:
        sanity.verify_standings(filter(None, [self.standing]))


class RatedDuels(Section):
    """Two users' games that counted on the bot-wide table."""

    stored_in = Rivalry.kind

    rated_on: date | None = None
    """The day of their last such game."""
    rated: int = 0
    """How many games format 2 had counted on that day. Later ones are in a `DailyCount`."""


class WaitingList(Document, kw_only=True):
    """The users waiting for an opponent at one pace. It stays short, as they are soon paired."""

    kind = "seekers"
    lifetime = GAME_LIFETIME
    """Far longer than any wait, so that it outlasts an outage."""

    id: str
    seekers: list[Seeker] = []

    def verify(self) -> None:
        Pace(self.id)
        sanity.verify_moments(*(seeker.since for seeker in self.seekers))


class GlobalRatings(Document, kw_only=True):
    """The top of the bot-wide table, among the users who agreed to be listed."""

    kind = "ladder"
    lifetime = LISTED_DAYS * DAY

    id: str
    rows: dict[int, tuple[Standing, date]] = {}
    """By user id: the rating, and the day of the last rated game."""

    def verify(self) -> None:
        sanity.verify_standings(standing for standing, _ in self.rows.values())
