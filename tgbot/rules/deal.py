"""Dealing, so that every game can be solved."""

from dataclasses import dataclass, field
from itertools import product
from random import Random

from tgbot.rules.cards import CODE_LENGTH, Code, Table, cards_left, to_code
from tgbot.rules.code_set import dealable, saying_yes
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.question import Claim, Relation, Subject, references

TABLE_SIZE = {2: 4, 3: 5, 4: 6}
EMPTY_HAND = (0, 0, 0)


@dataclass(frozen=True, slots=True)
class Deal:
    rules: HouseRules
    table: Table
    codes: tuple[Code, ...] = field(repr=False)  # A repr can end up in a log.

    @property
    def is_puzzle(self) -> bool:
        """A one-player game: seat 0 has no cards and every turn; seat 1 only holds the code."""
        return self.codes[0] == EMPTY_HAND


def deal(rules: HouseRules, players: int, random: Random) -> Deal:
    """Deal the table first, so that redealing it says nothing about anyone's code."""
    deck = list(cards_left(rules.deck).elements())
    while True:
        table = tuple(sorted(random.sample(deck, TABLE_SIZE[players])))
        if is_solvable(rules, table):
            break
    rest = list(cards_left(rules.deck, table).elements())
    drawn = random.sample(rest, players * CODE_LENGTH)
    return Deal(rules, table, tuple(to_code(drawn[seat::players]) for seat in range(players)))


def is_solvable(rules: HouseRules, table: Table) -> bool:
    """Whether legal questions can tell every possible code from every other."""
    lookalikes = [dealable(cards_left(rules.deck, table))]
    claims = product(Subject, Relation, references(table, rules.questions))
    for yes in {saying_yes(Claim(*claim)) for claim in claims}:
        parts = (part for codes in lookalikes for part in (codes & yes, codes & ~yes))
        lookalikes = [part for part in parts if part.bit_count() > 1]
        if not lookalikes:
            return True
    return False
