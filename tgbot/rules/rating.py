"""Who is rated in a game of a rated mode, and when nobody is."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum, auto

from tgbot.rules.game import Game
from tgbot.rules.moves import Ask, Guess

GAMES_A_DAY = 5
"""For the same set of players on one table."""

FREE_EXITS_A_DAY = 3
"""How often a player can leave a game before their first move without losing it."""


class Unrated(StrEnum):
    TOO_SHORT = auto()
    """Fewer than two players are left to rate."""
    TOO_MANY_TODAY = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's row in a group's rating table."""

    name: str
    skill: float
    uncertainty: float
    games: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """A cautious estimate of skill, scaled so that a newcomer starts at 1,000."""
        return round(1000 + 40 * (self.skill - 3 * self.uncertainty))


@dataclass(frozen=True, slots=True)
class ForgottenPlayer:
    """What a running game keeps of a forgotten player, so that the others are rated fairly."""

    alias: str
    standings: dict[str, Standing]
    """Without the name, by table."""


def has_moved(game: Game, seat: int) -> bool:
    return any(isinstance(move, Ask | Guess) and move.player == seat for move, _ in game.history)


def left_out(game: Game, charged: Collection[int]) -> tuple[int, ...]:
    """The seats that left before their first move, but for those who had no free exit."""
    return tuple(seat for seat in game.out if not (has_moved(game, seat) or seat in charged))


def has_a_result(game: Game, charged: Collection[int]) -> bool:
    """For an ended game. A loss stands even if the others then cancel the game or abandon it."""
    return game.was_played_out or len(game.out) > len(left_out(game, charged))
