"""The lobby fields stored in games and groups. `StoredLobby` is in `tgbot.games.documents`."""

from msgspec import field

from tgbot.chat.profiles import Group
from tgbot.games.documents.match import Match
from tgbot.store.documents import Section


class Rematch(Section):
    stored_in = Match.kind

    lobby: str = field(default="", name="rematch")
    """The id of the latest rematch lobby, which its game keeps."""
    offers: int = field(default=0, name="rematch_offers")
    left_group: list[int] = []
    """The players who have left the group, so that a rematch does not wait for them."""

    def forget(self, user_id: int) -> None:
        self.left_group = [leaver for leaver in self.left_group if leaver != user_id]


class ClosedLobby(Section):
    stored_in = Group.kind

    id: str = field(default="", name="closed_lobby")
    """The id of the group's last lobby that closed without a game."""
