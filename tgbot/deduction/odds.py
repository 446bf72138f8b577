"""How likely each code is, given the cards not yet seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod

from tgbot.rules.cards import Code, cards_left
from tgbot.rules.code_set import BIT, CODES, CodeSet, members
from tgbot.rules.house_rules import Deck
from tgbot.rules.view import View

_COPIES = {code: tuple(Counter(code).items()) for code in CODES}


class Odds:
    """Weighs each code by the number of ways to draw it."""

    def __init__(self, deck: Deck, seen: tuple[int, ...]) -> None:
        left = cards_left(deck, seen)
        self.weight = {
            code: prod([comb(left[card], copies) for card, copies in cards])
            for code, cards in _COPIES.items()
        }
        by_weight: defaultdict[int, CodeSet] = defaultdict(int)
        for code, weight in self.weight.items():
            by_weight[weight] |= BIT[code]
        # One code set for each bit of the weights, so that a weighted sum takes a few bit counts.
        self._digits = [
            (digit, sum([codes for weight, codes in by_weight.items() if weight >> digit & 1]))
            for digit in range(max(by_weight).bit_length())
        ]

    @lru_cache(maxsize=8192)  # noqa: B019  A search weighs the same few sets again and again.
    def mass(self, codes: CodeSet) -> int:
        total = 0
        for digit, having_it in self._digits:
            total += (codes & having_it).bit_count() << digit
        return total

    def evenest(self, codes: CodeSet, sides: Sequence[CodeSet]) -> CodeSet:
        """The first of these parts of `codes` whose chance is nearest to a half."""
        gaps = [-self.mass(codes)] * len(sides)
        for digit, having_it in self._digits:  # All sides at once, as `mass` on each is slower.
            counts = map(int.bit_count, map(having_it.__and__, sides))
            gaps = [gap + (count << digit + 1) for gap, count in zip(gaps, counts, strict=True)]
        distances = list(map(abs, gaps))
        return sides[distances.index(min(distances))]

    def chance(self, part: CodeSet, whole: CodeSet) -> float:
        return self.mass(part & whole) / self.mass(whole)

    def likeliest(self, codes: CodeSet) -> Code:
        for _, having_it in reversed(self._digits):
            codes = codes & having_it or codes
        return next(members(codes))

    def likeliest_first(self, codes: CodeSet) -> list[Code]:
        return sorted(members(codes), key=lambda code: -self.weight[code])

    def best_chance(self, codes: CodeSet) -> float:
        """The chance that the likeliest code is the right one."""
        return self.weight[self.likeliest(codes)] / self.mass(codes)


odds_after = lru_cache(maxsize=128)(Odds)


def odds_for(view: View) -> Odds:
    return odds_after(view.rules.deck, view.table + (view.code or ()))
