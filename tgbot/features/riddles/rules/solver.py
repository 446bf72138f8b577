"""Solving a riddle as a person does: strike out numbers clue by clue, and then try what is left.

The steps grade a riddle, and are shown as its solution.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tgbot.deduction.notepad import made_of, possible_cards
from tgbot.rules.code_set import EVERY_CODE, CodeSet


@dataclass(frozen=True, slots=True)
class Strike:
    """Given the numbers left for each card and their order, one clue rules out more of them."""

    clue: int
    before: list[list[int]]
    after: list[list[int]]


@dataclass(frozen=True, slots=True)
class Cases:
    """No single clue strikes out more, so the codes that are left and fit this clue are listed."""

    clue: int
    codes: CodeSet


@dataclass(frozen=True, slots=True)
class Rejection:
    """These of the listed codes do not fit the clue."""

    clue: int
    codes: CodeSet


Step = Strike | Cases | Rejection


def solve(clues: Sequence[CodeSet]) -> list[Step]:
    """The steps to the one code that fits. Each clue is given as the codes that fit it."""
    steps: list[Step] = []
    cards, codes, indexes = possible_cards(EVERY_CODE), EVERY_CODE, range(len(clues))
    while codes.bit_count() > 1:
        left = [possible_cards(codes & clue) for clue in clues]
        best = min(indexes, key=lambda at: sum(map(len, left[at])))
        if left[best] == cards:
            break
        steps.append(Strike(best, cards, left[best]))
        cards, codes = left[best], made_of(left[best])
    is_listed = False
    while codes.bit_count() > 1:
        best = min(indexes, key=lambda at: (codes & clues[at]).bit_count())
        kept = codes & clues[best]
        steps.append(Rejection(best, codes ^ kept) if is_listed else Cases(best, kept))
        codes, is_listed = kept, True
    return steps


def cases_in(steps: Sequence[Step]) -> int:
    """How many codes must be tried."""
    return sum(step.codes.bit_count() for step in steps if isinstance(step, Cases))
