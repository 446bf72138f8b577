"""A good next move for a person, with the figures that explain it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import best_guess, cells, coming_answers, danger
from tgbot.deduction.splits import legal_splits, question_for
from tgbot.rules.code_set import CodeSet, saying_yes
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.question import Question
from tgbot.rules.view import View


class LateAnswers(NamedTuple):
    """The most codes left once the pending late answers arrive, without and with a question."""

    alone: int
    with_question: int


@dataclass(frozen=True, slots=True)
class Cut:
    """A question, and how many codes each answer would leave."""

    question: Question
    if_yes: int
    if_no: int
    late: LateAnswers | None = None

    @property
    def total(self) -> int:
        return self.if_yes + self.if_no

    @property
    def worst_case(self) -> int:
        return self.late.with_question if self.late else max(self.if_yes, self.if_no)

    @property
    def share_left(self) -> float:
        """The worst case, as a share of what would be left without the question."""
        return self.worst_case / (self.late.alone if self.late else self.total)


def cut_by(view: View, codes: CodeSet, question: Question, coming: Sequence[CodeSet]) -> Cut:
    yes = codes & saying_yes(question.claim(view.table))
    late = None
    if coming:
        late = LateAnswers(_sizes(codes, coming)[0], _sizes(codes, [*coming, yes])[0])
    return Cut(question, yes.bit_count(), (codes ^ yes).bit_count(), late)


def evenest_cut(view: View, codes: CodeSet, coming: Sequence[CodeSet] = ()) -> Cut:
    """The most even question by count, not probability, so a player can check it on the notepad."""
    side = min(legal_splits(view, codes), key=lambda side: _sizes(codes, [*coming, side]))
    return cut_by(view, codes, question_for(view, codes, side), coming)


def _sizes(codes: CodeSet, cuts: Sequence[CodeSet]) -> list[int]:
    """How many codes each combination of answers would leave, largest first."""
    return sorted((part.bit_count() for part in cells(codes, cuts)), reverse=True)


@dataclass(frozen=True, slots=True)
class _Plan:
    ask: Ask
    cut: Cut
    danger: float
    chance_next_turn: float

    @property
    def chance(self) -> float:
        return (1 - self.danger) * self.chance_next_turn


def hint(view: View) -> tuple[Ask, Cut] | Guess:
    """The most even question for the closest opponent, or a guess if waiting is riskier."""
    known = {seat: candidates(view, seat) for seat in view.opponents}
    guess, chance_now = best_guess(view, known)
    if chance_now == 1:
        return guess

    # Ties go to the opponent who moves next, or all hints would aim at one seat.
    closest_first = sorted(known, key=lambda seat: (known[seat].bit_count(), seat < view.turn))
    plans = [_plan(view, target, known[target]) for target in closest_first]
    # A public answer may give the code to someone else, so another target can be safer.
    plan = min(plans, key=lambda plan: (plan.danger, plan.cut.share_left == 1, plan.cut.worst_case))
    if plans[0].danger and chance_now >= max(each.chance for each in plans):
        return guess
    return plan.ask, plan.cut


def _plan(view: View, target: int, codes: CodeSet) -> _Plan:
    odds, coming = odds_for(view), coming_answers(view, target)
    cut = evenest_cut(view, codes, coming)
    ask = Ask(view.turn, target, cut.question)
    parts = cells(codes, [*coming, saying_yes(cut.question.claim(view.table))])
    by_guessing = sum(odds.chance(part, codes) * odds.best_chance(part) for part in parts)
    # We need not guess next turn either, so reaching it is worth at least an equal chance.
    fair_share = 1 / (len(view.opponents) + 1)
    return _Plan(ask, cut, danger(view, ask), max(by_guessing, fair_share))
