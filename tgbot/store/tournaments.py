"""A group's tournament, as it is stored."""

from tgbot.rules.tournament import Tournament
from tgbot.store.documents import GAME_LIFETIME, Document, Venue


class Contest(Document, kw_only=True):
    """A tournament with its group. It is to `Tournament` what `Match` is to `Game`."""

    kind = "tournament"
    lifetime = GAME_LIFETIME

    id: str
    venue: Venue
    tournament: Tournament
    options_shown: bool = False
