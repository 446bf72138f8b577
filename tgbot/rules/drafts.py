"""Partly entered moves. They are encoded in button data, so a wizard needs no state."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tgbot.rules.cards import CARDS, CODE_LENGTH
from tgbot.rules.house_rules import Questions
from tgbot.rules.question import Question, Relation, Subject, references
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import View


class StandsFor(StrEnum):
    """Whether a reworded question means the same as the typed one, or the opposite."""

    SAME = "s"
    OPPOSITE = "o"


@dataclass(frozen=True, slots=True)
class QuestionDraft:
    target: int | None = None
    subject: Subject | None = None
    relation: Relation | None = None
    value: int | None = None
    plain: bool = False
    """The value is a bare number. Unless questions are free, table cards are found to make it."""
    stands_for: StandsFor | None = None

    def encode(self) -> str:
        marks = f"n{self.stands_for or ''}" if self.plain else None
        parts = (self.target, self.subject, self.relation, self.value, marks)
        return ".".join(["" if part is None else str(part) for part in parts])

    @classmethod
    def decode(cls, detail: str) -> "QuestionDraft":
        try:
            target, subject, relation, value, plain = (detail or "....").split(".")
            return cls(
                int(target) if target else None,
                Subject(subject) if subject else None,
                Relation(relation) if relation else None,
                _small(int(value)) if value else None,
                bool(plain),
                StandsFor(plain[1:]) if plain[1:] in tuple(StandsFor) else None,
            )
        except ValueError:
            raise Refusal(Reason.MALFORMED) from None

    @property
    def is_whole(self) -> bool:
        """Whether the move is complete, apart from its target."""
        return None not in (self.subject, self.relation, self.value)

    def without_value(self) -> "QuestionDraft":
        return replace(self, value=None, plain=False, stands_for=None)

    def question(self, view: View) -> Question | None:
        """The finished question; None if a part is missing or this table cannot make the value."""
        if self.subject is None or self.relation is None or self.value is None:
            return None
        legal = references(view.table, view.rules.questions if self.plain else Questions.TABLE)
        reference = legal.get(self.value)
        if self.plain and self.relation is Relation.PARITY:
            alike = (ref for value, ref in legal.items() if value % 2 == self.value % 2)
            reference = min(alike, key=lambda ref: len(ref.cited), default=None)
        return Question(self.subject, self.relation, reference) if reference else None

    @classmethod
    def of(cls, target: int, question: Question, view: View) -> "QuestionDraft":
        reference = question.reference
        value = reference.value(view.table)
        return cls(target, question.subject, question.relation, value, not reference.cited)


@dataclass(frozen=True, slots=True)
class GuessDraft:
    target: int | None = None
    cards: tuple[int, ...] = ()

    @property
    def is_whole(self) -> bool:
        """Whether the move is complete, apart from its target."""
        return len(self.cards) == CODE_LENGTH

    def encode(self) -> str:
        return ".".join(map(str, ("" if self.target is None else self.target, *self.cards)))

    @classmethod
    def decode(cls, detail: str) -> "GuessDraft":
        target, *cards = detail.split(".")
        try:
            draft = cls(int(target) if target else None, tuple(map(int, cards)))
        except ValueError:
            raise Refusal(Reason.MALFORMED) from None
        if len(draft.cards) > CODE_LENGTH or any(card not in CARDS for card in draft.cards):
            raise Refusal(Reason.BAD_CODE)
        return draft


MAX_VALUE = 999
"""Far past anything a table can make, and short enough for a button."""


def _small(value: int) -> int:
    if abs(value) > MAX_VALUE:
        raise ValueError
    return value


Draft = QuestionDraft | GuessDraft
