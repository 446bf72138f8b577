"""Spectators' predictions of who will win."""

from collections import Counter
from dataclasses import dataclass
from enum import auto

from tgbot.rules.refusal import RefusalReason
from tgbot.rules.view import View

MAX_PREDICTIONS = 200
"""The most predictions for one game."""
OPEN_FOR_TURNS = 3


class PredictionReason(RefusalReason):
    SPECTATORS_ONLY = auto()
    ALREADY_PREDICTED = auto()
    PREDICTIONS_CLOSED = auto()
    UNRATED_GAME = auto()
    TOO_MANY_PREDICTIONS = auto()


def are_open(view: View) -> bool:
    """Predictions are open until everyone still in has had `OPEN_FOR_TURNS` turns."""
    turns = Counter(move.player for move, _ in view.history)
    still_in = (seat for seat in range(len(view.codes)) if seat not in view.out)
    return any(turns[seat] < OPEN_FOR_TURNS for seat in still_in)


@dataclass(frozen=True, slots=True)
class Prediction:
    name: str
    winner: int


@dataclass(frozen=True, slots=True)
class Predictor:
    """One spectator's row in a group's table."""

    name: str
    right: int = 0
    made: int = 0
