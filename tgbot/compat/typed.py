"""Released ways to read a typed move, which knew neither the table nor the players."""

import re
from dataclasses import replace

from tgbot.compat.words import Kind, words
from tgbot.conversations.typed.candidates import Setting
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.reader import read
from tgbot.conversations.typed.spelling import normalise
from tgbot.screens.drafts import MAX_VALUE, QuestionDraft

_RUN_TOGETHER = re.compile("(1[01]|[1-9])" * 3 + r"\D*")
_ANY_NUMBER = Setting(values=frozenset(range(MAX_VALUE)))


class Inexpressible(Exception):
    """The text was understood well enough to know that no legal question means it."""


def read_question(text: str) -> QuestionDraft | None:
    """What was understood for certain; None if the text is no question at all."""
    reading = read(text, _ANY_NUMBER)
    draft = reading.moves[0] if reading.moves else reading.part
    if reading.trouble not in (None, Trouble.UNKNOWN, Trouble.BAD_GUESS):
        raise Inexpressible
    if not isinstance(draft, QuestionDraft):
        return None
    if reading.moves and not reading.is_sure:
        if draft.stands_for or any(word.kind is Kind.BEYOND for word in words(normalise(text))):
            raise Inexpressible
        return QuestionDraft(subject=draft.subject)
    return replace(draft, stands_for=None) if draft.relation else draft.without_value()


def numbers_in(text: str) -> list[int] | None:
    """The text's numbers, or None if it says anything besides making a guess."""
    found = list(words(re.sub(r"[-./٫+*_]", " ", normalise(text))))
    if any(word.kind not in (Kind.NUMBER, Kind.GUESS, Kind.CARD) for word in found):
        return None
    numbers = [word for word in found if word.kind is Kind.NUMBER]
    if len(numbers) == 1 and (run := _RUN_TOGETHER.fullmatch(numbers[0].text)):
        return [int(card) for card in run.groups()]
    return [word.value for word in numbers]
