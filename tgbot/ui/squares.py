"""Accuracies as a row of coloured squares."""

from collections.abc import Iterable

_COLOURS = ((90, "🟩"), (70, "🟨"), (40, "🟧"), (0, "🟥"))


def squares(percentages: Iterable[int]) -> str:
    return "".join(next(c for least, c in _COLOURS if each >= least) for each in percentages)
