"""A good next move for a person, with the figures that explain it."""

from dataclasses import dataclass

from tgbot.deduction.computer import closest_target
from tgbot.deduction.splits import legal_splits, question_for
from tgbot.rules.code_set import CodeSet, members, saying_yes
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.question import Question
from tgbot.rules.view import View


@dataclass(frozen=True, slots=True)
class Cut:
    """A question, and how many codes each answer would leave."""

    question: Question
    if_yes: int
    if_no: int

    @property
    def total(self) -> int:
        return self.if_yes + self.if_no

    @property
    def worst_case(self) -> int:
        return max(self.if_yes, self.if_no)


def cut_by(view: View, codes: CodeSet, question: Question) -> Cut:
    if_yes = (codes & saying_yes(question.claim(view.table))).bit_count()
    return Cut(question, if_yes, codes.bit_count() - if_yes)


def evenest_cut(view: View, codes: CodeSet) -> Cut:
    """Evenest by count, not by probability: a player can check that against the notepad."""
    side = min(legal_splits(view, codes), key=lambda s: abs(2 * s.bit_count() - codes.bit_count()))
    return cut_by(view, codes, question_for(view, codes, side))


def hint(view: View) -> tuple[Ask, Cut] | Guess:
    target, codes = closest_target(view)
    if codes.bit_count() == 1:
        return Guess(view.turn, target, next(members(codes)))
    cut = evenest_cut(view, codes)
    return Ask(view.turn, target, cut.question), cut
