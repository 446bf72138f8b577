"""What a lobby and the game that it becomes have in common."""

from tgbot.chat.profiles import Venue
from tgbot.rules.mascots import MASCOTS
from tgbot.store import sanity
from tgbot.store.documents import GAME_LIFETIME, Document


class StoredGame(Document, kw_only=True):
    """The base of `StoredLobby` and `Match`."""

    lifetime = GAME_LIFETIME
    is_part_of_play = True

    id: str
    mascot: str
    venue: Venue | None

    def verify(self) -> None:
        sanity.require(self.mascot in MASCOTS)
