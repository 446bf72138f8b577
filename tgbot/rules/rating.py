"""When a game of a rated mode does not count after all."""

from enum import StrEnum, auto

from tgbot.rules.game import Game
from tgbot.rules.moves import Ask, Guess, Miss, Resign

MOVES_EACH = 2
GAMES_A_DAY = 5
"""For the same set of players in one group."""


class Unrated(StrEnum):
    TOO_SHORT = auto()
    TOO_MANY_TODAY = auto()


def was_cut_short(game: Game) -> bool:
    """Whether a resignation or the clock ended it before everyone had moved twice."""
    moves = [played.move for played in game.history]
    if not (moves and isinstance(moves[-1], Miss | Resign)):
        return False
    # Whoever has guessed has no second move to make.
    guessed = {move.player for move in moves if isinstance(move, Guess)}
    asked = [move.player for move in moves if isinstance(move, Ask)]
    return any(
        asked.count(seat) < MOVES_EACH for seat in set(range(len(game.deal.codes))) - guessed
    )
