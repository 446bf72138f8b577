"""The setting for how much a group is shown of its games."""

from enum import StrEnum, auto


class GroupNews(StrEnum):
    BOARD = auto()
    """One message for each game, edited as it goes on."""
    MOVES = auto()
    RESULTS = auto()
