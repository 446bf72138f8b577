"""A group's tournament, as it is stored."""

from tgbot.rules.clock import DAY
from tgbot.rules.tournament import Tournament
from tgbot.store.documents import GAME_LIFETIME, Document, Venue
from tgbot.store.plausibility import verify_tournament


class Contest(Document, kw_only=True):
    """A tournament with its group. It is to `Tournament` what `Match` is to `Game`."""

    kind = "tournament"
    lifetime = GAME_LIFETIME

    id: str
    venue: Venue
    tournament: Tournament
    options_shown: bool = False
    podium_refusals: int = 0

    @property
    def kept_for(self) -> int:
        return self.lifetime if self.tournament.rounds else 3 * DAY

    def verify(self) -> None:
        verify_tournament(self.tournament)
