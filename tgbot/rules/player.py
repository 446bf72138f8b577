"""Who sits at the table."""

from dataclasses import dataclass
from enum import StrEnum, auto

GAME_ID_LENGTH = 10
"""An id is also an invitation, so it must not be guessable."""
MAX_GAMES_PER_PLAYER = 20
MAX_GAMES_PER_GROUP = 20
MAX_GAMES_PER_OPENER = 5
"""Of a group's games, so that one member cannot use them all up."""
MAX_OFFERS = 3
"""Of a rematch after one game, and of cancelling in one turn: each rings the other players."""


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
SAFE = Player(-1)
"""What holds the daily code. It is neither a person nor a computer."""
