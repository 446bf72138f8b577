"""Lobby events."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.chat.profiles import User
from tgbot.features.lobbies.rules import Closing
from tgbot.games.documents.lobby import StoredLobby
from tgbot.rules.player import Player


@dataclass(frozen=True, slots=True)
class LobbyEvent(Event):
    opened: StoredLobby


@dataclass(frozen=True, slots=True)
class LobbyChanged(LobbyEvent):
    came: Player | None = None
    went: Player | None = None
    """A seated or awaited player who has just left."""


class RematchOffered(LobbyEvent):
    pass


@dataclass(frozen=True, slots=True)
class LobbyClosed(LobbyEvent):
    why: Closing
    by: Player | None = None
    """Whoever closed it, or left it last."""


@dataclass(frozen=True, slots=True)
class JoiningFromPrivate(LobbyEvent):
    """A user joins a group's lobby from their private chat, or after being invited in it."""

    user: User


@dataclass(frozen=True, slots=True)
class LeftLobby(LobbyEvent):
    user: User
