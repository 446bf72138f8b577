"""A group's tournament, as it is stored."""

from msgspec import field

from tgbot.chat.profiles import Group, Venue
from tgbot.features.tournaments.rules.tournament import MAX_ENTRANTS, WIN, Tournament
from tgbot.games.documents.match import Match
from tgbot.rules.clock import DAY
from tgbot.rules.modes import Traits
from tgbot.rules.options import Options
from tgbot.store.documents import GAME_LIFETIME, Document, Section
from tgbot.store.migrations import Fields
from tgbot.store.sanity import require, verify_options, verify_places


class TournamentMatch(Match, kw_only=True):
    """A duel in a tournament. Its group is shown the tournament's card, and not the game."""

    mode = "tournament"
    mode_traits = Traits(rated=True, counts_to_limits=False)

    tournament: str
    round: int

    def record(self) -> dict[str, object]:
        return super().record() | {"tournament": self.tournament, "round": self.round}


class GroupTournament(Section):
    stored_in = Group.kind

    id: str = field(default="", name="tournament")
    """The id of the group's open tournament, or else of its last one."""


def _keep_announced_places(stored: Fields) -> None:
    """Format 3 breaks ties differently. A tournament that had ended keeps its places."""
    stored["tournament"]["ended_in_format_2"] = bool(stored["tournament"].get("ending"))


class StoredTournament(Document, kw_only=True):
    """A tournament with its group. It is to `Tournament` what `Match` is to `Game`."""

    kind = "tournament"
    lifetime = GAME_LIFETIME
    migrations = {2: _keep_announced_places}
    is_part_of_play = True

    id: str
    venue: Venue
    tournament: Tournament
    options_shown: bool = False
    podium_refusals: int = 0
    forgotten: list[str] = []
    """Hashed ids of the entrants who used /forgetme after it began. Cleared when it ends."""
    opened_at: int = 0
    confirmed_at: dict[int, int] = {}
    """During the sign-up: when each entrant last said that they would play."""
    called_at: int = 0
    """When unconfirmed entrants were last asked to confirm."""
    changes: int = 0
    """How many times entrants have been notified of changed options."""
    untold_since: Options | None = None
    """While a notification is pending: the options that entrants were last told."""

    @property
    def kept_for(self) -> int:
        return 3 * DAY if self.tournament.ending and not self.tournament.rounds else self.lifetime

    def verify(self) -> None:
        _verify(self.tournament)


def _verify(tournament: Tournament) -> None:
    count = len(tournament.entrants)
    require(count <= MAX_ENTRANTS)
    verify_options(tournament.options)
    verify_places(tournament.gone, count)
    for pairing in (pairing for each in tournament.rounds for pairing in each):
        verify_places(pairing.entrants, count)
        verify_places(pairing.halves, WIN + 1)
        require(len(set(pairing.entrants)) == len(pairing.entrants) in (1, 2))
        require(
            len(pairing.halves) == len(pairing.entrants) or not (pairing.halves or pairing.is_bye)
        )
