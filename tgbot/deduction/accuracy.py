"""How well a player chose their questions, and how lucky the answers were."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import log2
from statistics import fmean

from tgbot.deduction.information import Target, Weighed, entropy
from tgbot.rules.moves import Ask
from tgbot.rules.view import View, view_then


@dataclass(frozen=True, slots=True)
class JudgedQuestion:
    move_number: int
    asked: Weighed
    best: Weighed | None
    """The best legal question for the same opponent. None if no question could teach anything."""
    luck: float
    """The bits that the answer taught beyond what was to be expected."""

    @property
    def accuracy(self) -> float:
        return self.asked.bits / self.best.bits if self.best else 0.0


def judge(ended: View, seat: int, skipped: Collection[int] = ()) -> list[JudgedQuestion]:
    """Judge one seat's questions by what it knew at the time. Move numbers count from 1."""
    judged = []
    for number, (move, answer) in enumerate(ended.history, 1):
        if isinstance(move, Ask) and move.player == seat and number not in skipped:
            target = Target(view_then(ended, seat, number - 1), move.target)
            asked, best = target.weigh(move.question), target.best_question()
            taught = -log2(asked.yes_chance if answer else 1 - asked.yes_chance)
            luck = taught - entropy(asked.yes_chance)
            judged.append(JudgedQuestion(number, asked, best if best and best.bits else None, luck))
    return judged


def accuracy_of(questions: Sequence[JudgedQuestion]) -> int | None:
    """The mean accuracy in percent, or None without a question."""
    return round(100 * fmean(each.accuracy for each in questions)) if questions else None
