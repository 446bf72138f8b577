"""What lobbies keep in games and groups. The stored lobby itself is part of the core."""

from msgspec import field

from tgbot.chat.profiles import Group
from tgbot.games.documents.match import Match
from tgbot.store.documents import Section


class Rematch(Section):
    stored_in = Match.kind

    lobby: str = field(default="", name="rematch")
    """The id of the latest rematch offered, which is also its game's."""
    offers: int = field(default=0, name="rematch_offers")
    left_group: list[int] = []
    """The players whom a rematch need not wait for."""

    def forget(self, user_id: int) -> None:
        self.left_group = [leaver for leaver in self.left_group if leaver != user_id]


class ClosedLobby(Section):
    stored_in = Group.kind

    id: str = field(default="", name="closed_lobby")
    """Of the group's last lobby that closed without a game."""
