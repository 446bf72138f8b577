"""A stored lobby. It has the id, and counts against the limits, of the game that it becomes."""

from tgbot.games.documents.stored_game import StoredGame
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.lobby import Lobby
from tgbot.store import sanity


class StoredLobby(StoredGame, kw_only=True):
    kind = "lobby"

    lobby: Lobby
    options_shown: bool = False
    """Its card is unfolded, with a button for every choice."""
    computers_shown: bool = False
    departures: int = 0

    def verify(self) -> None:
        super().verify()
        sanity.verify_options(self.lobby.options)
        sanity.require(len(self.lobby.players) <= MAX_PLAYERS)
