"""What is stored about finding an opponent, and about how people fare against each other."""

from datetime import date

from tgbot.rules.clock import DAY, HOUR
from tgbot.rules.matchmaking import Pace, Seeker
from tgbot.rules.scores import Standing
from tgbot.store import plausibility
from tgbot.store.documents import GAME_LIFETIME, PROFILE_LIFETIME, Document

LADDER_DAYS = 90


class WaitingList(Document, kw_only=True):
    """Those who want an opponent at one pace. It stays short, since they are soon paired."""

    kind = "seekers"
    lifetime = GAME_LIFETIME
    """Far longer than any wait, so that it outlasts an outage."""

    id: str
    seekers: list[Seeker] = []

    def verify(self) -> None:
        Pace(self.id)
        plausibility.verify_moments(*(seeker.since for seeker in self.seekers))


class Ladder(Document, kw_only=True):
    """The top of the bot-wide table, of those who agreed to be shown."""

    kind = "ladder"
    lifetime = LADDER_DAYS * DAY

    id: str
    rows: dict[int, tuple[Standing, date]] = {}
    """By user id, each with the day when it was entered."""

    def verify(self) -> None:
        plausibility.verify_standings(standing for standing, _ in self.rows.values())


class Rivalry(Document, kw_only=True):
    """The duels between two users. Its id is theirs, the lower first."""

    kind = "rivalry"
    lifetime = PROFILE_LIFETIME

    id: str
    wins: dict[int, int] = {}
    met_as: dict[int, str] = {}
    """While they have played only as strangers: the names that each has seen of the other."""
    rated_on: date | None = None
    """The last day on which a game of theirs counted on the bot-wide table."""
    rated: int = 0
    """How many format 2 had counted on that day."""

    @staticmethod
    def id_of(one: int, other: int) -> str:
        return f"{min(one, other)}:{max(one, other)}"


class Challenge(Document, kw_only=True):
    """A tapped card, kept while its taker goes to press Start. It has its future game's id."""

    kind = "challenge"
    lifetime = HOUR

    id: str
    inline_card: str
    challenger: int
