"""The expert computer player against several opponents, with public or whispered answers.

A question splits an opponent's possible codes in two. A `side` is one of those two parts.
"""

from random import Random

from tgbot.deduction.notepad import candidates, exposure
from tgbot.deduction.odds import odds_after, odds_for
from tgbot.deduction.splits import evenest_first, legal_splits, question_for
from tgbot.rules.code_set import BIT, CodeSet
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View

BRANCHES = 8
"""About how many questions are tried for each opponent, from the evenest to the least even."""
OPEN_GAME_CHANCE = 0.45
"""Our assumed chance of winning if the round ends with nobody close to a code."""
CLOSE = 3
"""A code with this many candidates or fewer is close to being cracked."""

Knowledge = dict[int, CodeSet]
"""For each seat that is still in, the codes it may hold."""


def multiplayer_move(view: View, random: Random) -> Ask | Guess:
    odds = odds_for(view)
    known = {seat: candidates(view, seat) for seat in view.opponents}
    closest = max(known, key=lambda seat: odds.best_chance(known[seat]))
    best: Ask | Guess = Guess(view.turn, closest, odds.likeliest(known[closest]))
    best_chance = odds.best_chance(known[closest])
    if best_chance == 1:
        return best

    if view.rules.answers is Answers.WHISPER:
        if any(exposure(view, listener).bit_count() == 1 for listener in view.opponents):
            return best
        codes = known[closest]
        side = odds.evenest(codes, legal_splits(view, codes))
        return Ask(view.turn, closest, question_for(view, codes, side))

    coming = Round(view)
    for target in random.sample(view.opponents, len(view.opponents)):
        codes = known[target]
        ranked = evenest_first(codes, legal_splits(view, codes), odds)
        # Lopsided questions are tried too: one that is nearly a pass can be the best move.
        for side in [*ranked[:: -(-len(ranked) // BRANCHES)], ranked[-1]]:
            chance = coming.after_asking(
                known | {view.turn: coming.exposed}, view.turn, target, side
            )
            if chance > best_chance + 1e-9:
                best, best_chance = Ask(view.turn, target, question_for(view, codes, side)), chance
    return best


class Round:
    """Estimates our chance of winning by simulating the moves up to our next turn.

    Each opponent is assumed to guess when sure, and otherwise to ask the most even question.
    """

    def __init__(self, view: View) -> None:
        assert view.code is not None
        self.exposed = exposure(view)
        self._view = view
        self._odds = odds_for(view)
        self._onlooker_odds = odds_after(view.rules.deck, view.table)
        self._ours = BIT[view.code]
        self._halves: dict[CodeSet, CodeSet] = {}

    def after_asking(self, known: Knowledge, asker: int, target: int, side: CodeSet) -> float:
        codes = known[target]
        following = min((seat for seat in known if seat > asker), default=min(known))
        if target == self._view.turn:
            truth = side if side & self._ours else codes ^ side
            return self._on_turn(known | {target: truth}, following)
        return sum(
            self._odds.chance(part, codes) * self._on_turn(known | {target: part}, following)
            for part in (side, codes ^ side)
        )

    def _on_turn(self, known: Knowledge, seat: int) -> float:
        if seat == self._view.turn:
            by_guessing = max(self._odds.best_chance(known[s]) for s in self._view.opponents)
            is_open = all(codes.bit_count() > CLOSE for codes in known.values())
            return max(by_guessing, OPEN_GAME_CHANCE * is_open)
        target = min((s for s in sorted(known) if s != seat), key=lambda s: known[s].bit_count())
        codes = known[target]
        if codes.bit_count() == 1:
            return 0
        if codes not in self._halves:
            sides = legal_splits(self._view, codes)
            self._halves[codes] = self._onlooker_odds.evenest(codes, sides)
        return self.after_asking(known, seat, target, self._halves[codes])
