"""Players, computer levels, and the limits on games and offers."""

from dataclasses import dataclass
from enum import StrEnum, auto

GAME_ID_LENGTH = 10
"""A game's id also serves as its invitation, so it must not be guessable."""
MAX_GAMES_PER_PLAYER = 20
MAX_GAMES_PER_GROUP = 20
MAX_GAMES_PER_OPENER = 5
"""How many of a group's games one member may have open, so nobody uses up its limit."""
MAX_OFFERS = 3
"""The most rematch offers per game, or cancel votes per turn. Each notifies the other players."""


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    EXPERT = auto()


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    """A Telegram user id; negative for a computer, 0 for someone who asked to be forgotten."""
    name: str = ""
    level: Level | None = None

    @property
    def is_user(self) -> bool:
        return self.id > 0


FORGOTTEN = Player(0)
CODE_HOLDER = Player(-1)
"""The placeholder opponent that holds the daily code. It is neither a user nor a computer."""
