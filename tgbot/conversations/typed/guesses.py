"""A guess is three numbers, with any separator or none."""

import re

from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.typed.words import Kind, words
from tgbot.rules.cards import CARDS, CODE_LENGTH
from tgbot.screens.drafts import GuessDraft

_CARD = "(1[01]|[1-9])"
_RUN_TOGETHER = re.compile(_CARD * CODE_LENGTH + r"\D*")


def numbers_in(text: str) -> list[int] | None:
    """The text's numbers, or None if it says anything besides making a guess."""
    found = list(words(re.sub(r"[-./٫+*_]", " ", normalise(text))))
    if any(word.kind not in (Kind.NUMBER, Kind.GUESS, Kind.CARD) for word in found):
        return None
    numbers = [word for word in found if word.kind is Kind.NUMBER]
    # Digits run together may split in several places, but every split gives the same code.
    if len(numbers) == 1 and (run := _RUN_TOGETHER.fullmatch(numbers[0].text)):
        return [int(card) for card in run.groups()]
    return [word.value for word in numbers]


def guess_from(numbers: list[int]) -> GuessDraft | None:
    """A whole guess or the start of one; None if these cannot be cards of one code."""
    if len(numbers) > CODE_LENGTH or any(number not in CARDS for number in numbers):
        return None
    return GuessDraft(cards=tuple(numbers))
