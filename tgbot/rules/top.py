"""The part of a leaderboard that is shown."""

from typing import Generic, NamedTuple, TypeVar

R = TypeVar("R")


class Top(NamedTuple, Generic[R]):
    rows: list[R]
    """The best rows, best first."""
    total: int
    """How many rows the whole leaderboard has."""
