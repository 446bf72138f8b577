"""Parses a guess: "3 5 9", "two 5s and a 9", or "lowest 3, middle 5, highest 9"."""

from tgbot.parser.meanings import Guessed, Trouble
from tgbot.parser.tags import Rule, Words, number, pattern, rewrite, spell, tags_in
from tgbot.rules.cards import CARDS, CODE_LENGTH
from tgbot.rules.drafts import GuessDraft

_RULES = (
    Rule("CARD", ""),
    Rule(
        "^ (?: IN? THEM | AMONG | IN (?= .* HAVE $ | N N N $ ) )?"
        "(?: (?: ALL N3 TA? | N3 (?: TA | (?= THEM ) ) | THREE TA? ) THEM? (?= N .* N .* N ) )?",
        "",
    ),
    Rule("(?: ALL? N3 TA ALL? | THREE TA? | ALL THEM? ) (N) HAVE? $", "1 1 1"),
    Rule("(?: N2 TA (?: OF THEM )? | JOFT ) (N)", "1 1"),
    Rule("^ N2 (N) (?= AND A N $ )", "1 1"),
    Rule("(?: A TA? | N1 TA | ANY | PLACE ) (N) | (N) ANY (?! N )", "1 2"),
    Rule("A (?= AND )", lambda *_: [number(1)]),
    Rule("AND | TO | DASH | DOT | PLUS | HAVE | THEM | A $", ""),
)
_ONLY_NUMBERS = pattern("N+")
_PLACES, _OF_A_QUESTION = tags_in("PLACE"), tags_in("COMPARES SUM DIFF")
_BY_SIZE = [
    pattern(f"(?: {place} ) CARD? THEM? (N)") for place in ("LOW | SMALL", "MID", "HIGH | BIG")
]


def read(core: Words) -> Guessed | Trouble | None:
    """Parse a guess. None if other words remain, or positions are incomplete or out of order."""
    spelled = spell(core)
    if not _OF_A_QUESTION.isdisjoint(spelled):
        return None
    rising = [core[found.start(1)].value for each in _BY_SIZE if (found := each.search(spelled))]
    if 0 < sum(word.tag in _PLACES for word in core) < CODE_LENGTH or rising != sorted(rising):
        return None
    words = rewrite(core, _RULES)
    if not _ONLY_NUMBERS.fullmatch(spell(words)):
        return None
    cards = [word.value for word in words]
    return Guessed(tuple(cards)) if guess_from(cards) else Trouble.BAD_GUESS


def guess_from(numbers: list[int]) -> GuessDraft | None:
    """A whole guess or the start of one; None if these cannot be cards of one code."""
    if len(numbers) > CODE_LENGTH or any(number not in CARDS for number in numbers):
        return None
    return GuessDraft(cards=tuple(numbers))
