"""How much a question is expected to teach, in bits, with codes weighed by their odds."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log2

from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import cells, coming_answers
from tgbot.deduction.splits import legal_splits, question_for
from tgbot.rules.code_set import CodeSet, members, saying_yes
from tgbot.rules.question import Question
from tgbot.rules.view import View


@dataclass(frozen=True, slots=True)
class Weighed:
    question: Question
    bits: float
    """What it adds to the late answers that are on their way. An even split gives 1."""
    yes_chance: float


class Target:
    """What one player knows about one opponent's code."""

    def __init__(self, view: View, seat: int) -> None:
        self._view, self._odds = view, odds_for(view)
        self.codes = candidates(view, seat)
        self.parts = cells(self.codes, coming_answers(view, seat))
        """The codes, divided by what the late answers on their way may be."""

    def weigh(self, question: Question) -> Weighed:
        yes = saying_yes(question.claim(self._view.table))
        return Weighed(question, self._bits(yes), self._odds.chance(yes, self.codes))

    def best_question(self) -> Weighed | None:
        """The simplest of the most informative questions. None if only one code is left."""
        if not (sides := legal_splits(self._view, self.codes)):
            return None
        if len(self.parts) == 1:  # With no answer on its way, the evenest split teaches most.
            side = self._odds.evenest(self.codes, sides)
        else:
            side = max(sides, key=self._bits)
        return self.weigh(question_for(self._view, self.codes, side))

    def bits_unknown(self) -> float:
        """What will be left to learn, on average, once the late answers have come."""
        mass, weight = self._odds.mass, self._odds.weight
        return self._mean(
            lambda part: (
                log2(mass(part))
                - sum(weight[code] * log2(weight[code]) for code in members(part)) / mass(part)
            )
        )

    def _bits(self, yes: CodeSet) -> float:
        return self._mean(lambda part: entropy(self._odds.chance(yes, part)))

    def _mean(self, measure: Callable[[CodeSet], float]) -> float:
        total = sum(self._odds.mass(part) * measure(part) for part in self.parts)
        # Rounded, so that equally good questions tie, and the simplest wins.
        return round(total / self._odds.mass(self.codes), 9)


def entropy(chance: float) -> float:
    """The bits in an answer that is yes with this chance."""
    return -chance * log2(chance) - (1 - chance) * log2(1 - chance) if 0 < chance < 1 else 0.0
