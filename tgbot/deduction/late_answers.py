"""The expert against several opponents with late answers.

By its next turn it will have heard every answer now withheld, so it asks the question that adds
most to those. It guesses instead if that is likelier to win than surviving to its next turn and
winning from there.
"""

from math import log2
from random import Random

from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import Odds, odds_for
from tgbot.deduction.race import best_guess, cells, coming_answers, danger
from tgbot.deduction.splits import legal_splits, question_for
from tgbot.rules.code_set import CodeSet
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View

BRANCHES = 6
PATIENCE = 0.9
"""Another turn is valued at no less than this × 1/players, since we need not guess in it."""
ASKER_BONUS = 0.1
"""The bonus, in bits, for asking whoever just asked us. It invites others to target them too."""


def late_move(view: View, random: Random) -> Ask | Guess:
    odds = odds_for(view)
    known = {seat: candidates(view, seat) for seat in view.opponents}
    guess, chance_now = best_guess(view, known)
    if chance_now == 1:
        return guess

    floor = PATIENCE / (len(known) + 1)
    latest = {move.player: move for move, _ in view.history}.values()
    askers = {move.player for move in latest if isinstance(move, Ask) and move.target == view.turn}
    plans = []
    for target in random.sample(view.opponents, len(view.opponents)):
        codes, bonus = known[target], ASKER_BONUS * (target in askers)
        parts = cells(codes, coming_answers(view, target))
        doubts = {side: _doubt(odds, parts, side) for side in legal_splits(view, codes)}
        for side in sorted(doubts, key=doubts.__getitem__)[:BRANCHES]:
            left = [part for whole in parts for part in cells(whole, [side])]
            chance = sum(odds.chance(p, codes) * max(odds.best_chance(p), floor) for p in left)
            plans.append((round(chance, 6), bonus - doubts[side], target, side))
    chance_later, _, target, side = max(plans, key=lambda plan: plan[:2])
    if chance_now > (1 - danger(view)) * chance_later:
        return guess
    return Ask(view.turn, target, question_for(view, known[target], side))


def _doubt(odds: Odds, parts: list[CodeSet], side: CodeSet) -> float:
    """The expected bits of uncertainty left after the pending answers and this question."""
    total = doubt = 0.0
    for part in parts:
        for piece in (part & side, part & ~side):
            if piece:
                mass = odds.mass(piece)
                total += mass
                doubt += mass * log2(piece.bit_count())
    return doubt / total
