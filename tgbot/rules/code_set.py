"""Sets of codes as integers: one bit for each of the 286 codes."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement

from tgbot.rules.cards import CARDS, CODE_LENGTH, Code, to_code
from tgbot.rules.question import Claim, Subject

CodeSet = int

CODES = tuple(map(to_code, combinations_with_replacement(CARDS, CODE_LENGTH)))
BIT = {code: 1 << index for index, code in enumerate(CODES)}
EVERY_CODE = (1 << len(CODES)) - 1


def members(codes: CodeSet) -> Iterator[Code]:
    while codes:
        lowest = codes & -codes
        yield CODES[lowest.bit_length() - 1]
        codes ^= lowest


@cache
def saying_yes(claim: Claim) -> CodeSet:
    codes = 0
    for number, measuring_it in _by_measure(claim.subject).items():
        if claim.relation.holds(number, claim.value):
            codes |= measuring_it
    return codes


@cache
def _by_measure(subject: Subject) -> Mapping[int, CodeSet]:
    found: dict[int, CodeSet] = {}
    for code in CODES:
        for number in subject.measure(code):
            found[number] = found.get(number, 0) | BIT[code]
    return found


def dealable(left: Mapping[int, int]) -> CodeSet:
    """The codes that can be made from these cards."""
    codes = EVERY_CODE
    for card, copies in left.items():
        if copies < CODE_LENGTH:
            codes &= _using_at_most(card, copies)
    return codes


@cache
def _using_at_most(card: int, copies: int) -> CodeSet:
    return sum(BIT[code] for code in CODES if code.count(card) <= copies)
