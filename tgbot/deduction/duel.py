"""The expert against one opponent: searches its moves against a forecast of their progress."""

from dataclasses import dataclass
from random import Random

from tgbot.deduction.notepad import candidates, exposure
from tgbot.deduction.odds import Odds, odds_after, odds_for
from tgbot.deduction.splits import evenest_first, halving, legal_splits, question_for, splits
from tgbot.rules.cards import cards_left
from tgbot.rules.code_set import BIT, CodeSet, dealable, members
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View

SEARCH_UP_TO = 100
"""With more candidate codes than this, ask the most even question and skip the slow search."""
CORNERED_AT = 10
"""If our own code is narrowed to this many, search however many candidates remain."""
FORECASTS = 16
GAMBLER_SHARE = 0.08
"""The assumed chance that an opponent who is about to lose takes their likeliest guess."""
FIRST_BRANCHES = 12
LATER_BRANCHES = 3
BRANCH_UP_TO = 8
"""On later turns, only the most even question is searched for a set larger than this."""


@dataclass(frozen=True, slots=True)
class OpponentTurn:
    """The forecast for one future turn of the opponent, given that the game gets that far."""

    knows: float
    """The chance that they are sure of our code."""
    guesses_right: float
    """The chance that their likeliest guess is our code."""


def duel_move(view: View, random: Random) -> Ask | Guess:
    (target,) = view.opponents
    codes, odds = candidates(view, target), odds_for(view)
    sides = legal_splits(view, codes)
    if codes.bit_count() > SEARCH_UP_TO and exposure(view).bit_count() > CORNERED_AT:
        side: CodeSet | None = odds.evenest(codes, sides)
    else:
        race = Race(odds, _forecast(view, codes, random))
        _, side = race.best(codes, sides, turn=0)
    if side is None:
        return Guess(view.turn, target, odds.likeliest(codes))
    return Ask(view.turn, target, question_for(view, codes, side))


class Race:
    """Our chance of winning from each set of candidates, turn by turn."""

    def __init__(self, odds: Odds, forecast: list[OpponentTurn]) -> None:
        self._odds = odds
        self._forecast = forecast
        self._chances: dict[tuple[CodeSet, int], float] = {}

    def best(self, codes: CodeSet, sides: list[CodeSet], turn: int) -> tuple[float, CodeSet | None]:
        """The best chance of winning, and the split that gives it. A None split means guess now."""
        best_chance, best_side = self._odds.best_chance(codes), None
        if best_chance >= 1 - self._forecast[turn].knows:
            return best_chance, None
        branches = LATER_BRANCHES if turn else FIRST_BRANCHES
        if turn and codes.bit_count() > BRANCH_UP_TO:
            branches = 1
        for side in evenest_first(codes, sides, self._odds)[:branches]:
            chance = sum(
                self._odds.chance(part, codes) * self._after_answer(part, sides, turn)
                for part in (side, codes ^ side)
            )
            if chance > best_chance:
                best_chance, best_side = chance, side
        return best_chance, best_side

    def _after_answer(self, codes: CodeSet, sides: list[CodeSet], turn: int) -> float:
        theirs = self._forecast[turn]
        if codes.bit_count() == 1:
            return 1 - (GAMBLER_SHARE * theirs.guesses_right + (1 - GAMBLER_SHARE) * theirs.knows)
        if (codes, turn) not in self._chances:
            chance, _ = self.best(codes, splits(codes, sides), turn + 1)
            self._chances[codes, turn] = (1 - theirs.knows) * chance
        return self._chances[codes, turn]


def _forecast(view: View, their_codes: CodeSet, random: Random) -> list[OpponentTurn]:
    """Simulate the opponent narrowing down our real code, for several hands they may hold."""
    assert view.code is not None
    ours, exposed = BIT[view.code], exposure(view)
    all_sides = legal_splits(view, exposed)
    hands = list(members(their_codes))
    weights = [odds_for(view).weight[hand] for hand in hands]
    runs = []
    for hand in random.choices(hands, weights, k=FORECASTS):
        seen = view.table + hand
        odds = odds_after(view.rules.deck, seen)
        codes, sides = exposed & dealable(cards_left(view.rules.deck, seen)), all_sides
        likeliest_is_ours = []
        while codes != ours:
            likeliest_is_ours.append(odds.likeliest(codes) == view.code)
            sides = splits(codes, sides)
            side = halving(codes, sides, odds, random)
            codes = side if side & ours else codes ^ side
        runs.append(likeliest_is_ours)

    forecast = []
    for turn in range(max(map(len, runs)) + 1):
        going = [run for run in runs if len(run) >= turn]
        knows = sum(len(run) == turn for run in going)
        right = sum(len(run) == turn or run[turn] for run in going)
        forecast.append(OpponentTurn(knows / len(going), right / len(going)))
    return forecast
