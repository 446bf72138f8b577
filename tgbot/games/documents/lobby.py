"""A stored lobby. It has the id of the game it will become, and counts against the same limits."""

from tgbot.games.documents.stored_game import StoredGame
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.lobby import Lobby
from tgbot.store import sanity


class StoredLobby(StoredGame, kw_only=True):
    kind = "lobby"

    lobby: Lobby
    options_shown: bool = False
    """The lobby's card is expanded, with a button for every option."""
    computers_shown: bool = False
    departures: int = 0

    def verify(self) -> None:
        super().verify()
        sanity.verify_options(self.lobby.options)
        sanity.require(len(self.lobby.players) <= MAX_PLAYERS)
