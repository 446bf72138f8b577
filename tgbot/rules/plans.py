"""A plan: a waiting player's next move, and a further question for each of its answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto
from zlib import crc32

from tgbot.rules.moves import Ask, Guess, Played
from tgbot.rules.view import View

_STAMPS = 1000


class Slot(IntEnum):
    """When a move is to be played. Buttons and stored plans hold the numbers."""

    NOW = 0
    NEXT = 1
    IF_YES = 2
    IF_NO = 3


BRANCHES = {Slot.IF_YES: True, Slot.IF_NO: False}
"""The answer to the planned question that each follows."""


class Drop(StrEnum):
    """Why a plan is not played."""

    TARGET_OUT = auto()
    ANSWER_KNOWN = auto()
    GUESS_REFUTED = auto()
    SURE_OF_A_CODE = auto()
    LAST_CHANCE = auto()


@dataclass(frozen=True, slots=True)
class Plan:
    move: Ask | Guess
    despite: tuple[Drop, ...] = ()
    """The reasons to drop it that the player already knew of when they made it."""
    branches: Mapping[Slot, "Plan"] = field(default_factory=dict)

    def after(self, answer: bool | None) -> "Plan | None":
        """What is left of the plan once its move has been played."""
        return self.branches.get(Slot.IF_YES if answer else Slot.IF_NO)


def view_in(slot: Slot, view: View, plan: Plan | None) -> View:
    """The planner's view; for a branch, as it would be after that answer to the plan's question."""
    if plan is None or slot not in BRANCHES:
        return view
    return replace(view, history=(*view.history, Played(plan.move, BRANCHES[slot])))


def stamp(view: View, seat: int) -> int:
    """What a plan's buttons carry in place of a turn number, since others' moves leave them valid.

    It changes with the seat's own moves, and so with the question that a branch follows.
    """
    own = [move for move, _ in view.history if move.player == seat]
    return crc32(repr(own).encode()) % _STAMPS
