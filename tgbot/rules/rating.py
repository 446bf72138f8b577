"""Which players of a game are rated, and when a game is not rated at all."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum, auto

from tgbot.rules.game import Game
from tgbot.rules.moves import Ask, Guess

GAMES_A_DAY = 5
"""The most rated games a day between the same players, on one rating table."""

FREE_EXITS_A_DAY = 3
"""How often a day a player may leave a game before their first move without a rated loss."""


class Unrated(StrEnum):
    TOO_SHORT = auto()
    """Fewer than two players are left to rate."""
    TOO_MANY_TODAY = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's row in a rating table."""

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
    """The player's rating rows without their name, keyed by the rating table's name."""


def has_moved(game: Game, seat: int) -> bool:
    return any(isinstance(move, Ask | Guess) and move.player == seat for move, _ in game.history)


def left_out(game: Game, charged: Collection[int]) -> tuple[int, ...]:
    """The unrated seats: those that left before moving, unless `charged` for too many exits."""
    return tuple(seat for seat in game.out if not (has_moved(game, seat) or seat in charged))


def has_a_result(game: Game, charged: Collection[int]) -> bool:
    """Whether an ended game is rated. A loss counts even if the rest then cancel or abandon it."""
    return game.was_played_out or len(game.out) > len(left_out(game, charged))
