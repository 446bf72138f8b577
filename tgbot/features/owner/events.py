"""Events of bans, reports and the pause."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.chat.profiles import Group, User
from tgbot.games.events import GameEvent
from tgbot.rules.player import Player


@dataclass(frozen=True, slots=True)
class Banned(Event):
    profile: User | Group


@dataclass(frozen=True, slots=True)
class Reported(Event):
    player: Player
    by: Player


@dataclass(frozen=True, slots=True)
class PauseReached(GameEvent):
    """The start or the end of the owner's pause is to be told to this game."""

    has_ended: bool
