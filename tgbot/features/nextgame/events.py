"""The event that ends a wait."""

from dataclasses import dataclass

from tgbot.chat.events import GroupEvent
from tgbot.chat.profiles import User
from tgbot.games.documents.lobby import StoredLobby


@dataclass(frozen=True, slots=True)
class WaitOver(GroupEvent):
    opened: StoredLobby
    users: list[User]
