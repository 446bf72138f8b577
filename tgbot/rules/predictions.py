"""Spectators' predictions of who will win."""

from dataclasses import dataclass

MAX_PREDICTIONS = 200
"""For one game."""


@dataclass(frozen=True, slots=True)
class Prediction:
    name: str
    """The spectator's."""
    winner: int


@dataclass(frozen=True, slots=True)
class Predictor:
    """One spectator's row in a group's table."""

    name: str
    right: int = 0
    made: int = 0
