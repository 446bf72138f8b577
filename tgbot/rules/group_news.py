"""How much of its games a group is shown."""

from enum import StrEnum, auto


class GroupNews(StrEnum):
    BOARD = auto()
    """One message for each game, edited as it goes on."""
    MOVES = auto()
    RESULTS = auto()
