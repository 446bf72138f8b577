"""A good next move for a person."""

from dataclasses import dataclass

from tgbot.deduction.information import Target, Weighed
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import best_guess, cells, danger
from tgbot.rules.code_set import saying_yes
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View

Hint = tuple[Ask, Weighed] | Guess


@dataclass(frozen=True, slots=True)
class _Option:
    ask: Ask
    weighed: Weighed
    bits_left: float
    danger: float
    chance_next_turn: float

    @property
    def chance(self) -> float:
        return (1 - self.danger) * self.chance_next_turn


def hint(view: View) -> Hint:
    """The most informative question for the closest opponent, or a guess if waiting is riskier."""
    targets = {seat: Target(view, seat) for seat in view.opponents}
    guess, chance_now = best_guess(view, {seat: each.codes for seat, each in targets.items()})
    if chance_now == 1:
        return guess

    # Ties go to the opponent who moves next, or all hints would aim at one seat.
    closest_first = sorted(targets, key=lambda s: (targets[s].codes.bit_count(), s < view.turn))
    options = [_option(view, seat, targets[seat]) for seat in closest_first]
    # A public answer may give the code to someone else, so another target can be safer.
    best = min(options, key=lambda each: (each.danger, not each.weighed.bits, each.bits_left))
    if options[0].danger and chance_now >= max(each.chance for each in options):
        return guess
    return best.ask, best.weighed


def _option(view: View, seat: int, target: Target) -> _Option:
    odds, weighed = odds_for(view), target.best_question()
    assert weighed is not None
    ask = Ask(view.turn, seat, weighed.question)
    yes = saying_yes(weighed.question.claim(view.table))
    parts = (cell for part in target.parts for cell in cells(part, [yes]))
    by_guessing = sum(odds.chance(part, target.codes) * odds.best_chance(part) for part in parts)
    # We need not guess next turn either, so reaching it is worth at least an equal chance.
    fair_share = 1 / (len(view.opponents) + 1)
    bits_left = target.bits_unknown() - weighed.bits
    return _Option(ask, weighed, bits_left, danger(view, ask), max(by_guessing, fair_share))
