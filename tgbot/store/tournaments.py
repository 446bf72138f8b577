"""A group's tournament, as it is stored."""

from tgbot.rules.clock import DAY
from tgbot.rules.lobby import Options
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
    forgotten: list[str] = []
    """Until it ends: the aliases of entrants who have used /forgetme since it began."""
    opened_at: int = 0
    confirmed_at: dict[int, int] = {}
    """During the sign-up: when each entrant last said that they would play."""
    called_at: int = 0
    """When those who had not done so lately were last asked to."""
    changes: int = 0
    """How often entrants have been told of a change of options."""
    untold_since: Options | None = None
    """While a change waits to be told: the options that entrants last heard of."""

    @property
    def kept_for(self) -> int:
        return 3 * DAY if self.tournament.ending and not self.tournament.rounds else self.lifetime

    def verify(self) -> None:
        verify_tournament(self.tournament)
