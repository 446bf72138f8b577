"""Cards, the deck and codes."""

from collections import Counter
from collections.abc import Iterable

from tgbot.rules.house_rules import Deck
from tgbot.rules.refusal import Reason, Refusal

CARDS = range(1, 12)
CODE_LENGTH = 3
MIN_PLAYERS = 2
MAX_PLAYERS = 4

_COPIES = {Deck.RISING: {card: card for card in CARDS}, Deck.EVEN: dict.fromkeys(CARDS, 6)}

Code = tuple[int, int, int]
Table = tuple[int, ...]


def to_code(cards: Iterable[int]) -> Code:
    """Sort three cards into a code. Raise a Refusal unless they are three valid cards."""
    ordered = sorted(cards)
    if len(ordered) != CODE_LENGTH or any(card not in CARDS for card in ordered):
        raise Refusal(Reason.BAD_CODE)
    return ordered[0], ordered[1], ordered[2]


def cards_left(deck: Deck, seen: Iterable[int] = ()) -> Counter[int]:
    """How many copies of each card the deck holds besides those seen."""
    left = Counter(_COPIES[deck])
    for card in seen:
        left[card] -= 1
    return left
