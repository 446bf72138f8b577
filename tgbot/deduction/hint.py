"""A good next move for a person, with the figures that explain it."""

from dataclasses import dataclass

from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import cells, danger
from tgbot.deduction.splits import legal_splits, question_for
from tgbot.rules.code_set import CodeSet, saying_yes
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
    """The evenest question for the closest opponent; or a guess, if waiting is the greater risk."""
    odds = odds_for(view)
    known = {seat: candidates(view, seat) for seat in view.opponents}
    surest = max(known, key=lambda seat: odds.best_chance(known[seat]))
    guess = Guess(view.turn, surest, odds.likeliest(known[surest]))
    chance_now = odds.best_chance(known[surest])
    if chance_now == 1:
        return guess

    closest_first = sorted(known, key=lambda seat: known[seat].bit_count())
    plans = [_plan(view, target, known[target]) for target in closest_first]
    # A public answer may give the code to someone else, so another target can be safer.
    plan = min(plans, key=lambda plan: plan.danger)
    return guess if plans[0].danger and chance_now >= plan.chance else (plan.ask, plan.cut)


def _plan(view: View, target: int, codes: CodeSet) -> _Plan:
    odds, cut = odds_for(view), evenest_cut(view, codes)
    ask = Ask(view.turn, target, cut.question)
    parts = cells(codes, [saying_yes(cut.question.claim(view.table))])
    by_guessing = sum(odds.chance(part, codes) * odds.best_chance(part) for part in parts)
    # Whoever gets another turn need not guess in it, so it is worth at least a fair share.
    fair_share = 1 / (len(view.opponents) + 1)
    return _Plan(ask, cut, danger(view, ask), max(by_guessing, fair_share))
