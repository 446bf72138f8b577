"""What a sentence can turn out to mean."""

from dataclasses import dataclass
from enum import StrEnum, auto

from tgbot.rules.question import Relation, Subject


class Trouble(StrEnum):
    """Why a sentence is no move. Each must be true of the sentence that it is given for."""

    UNKNOWN = auto()
    NEGATION = auto()
    RANGE = auto()
    TWO_CONDITIONS = auto()
    NOT_YES_OR_NO = auto()
    ARITHMETIC = auto()
    REPEATS = auto()
    COUNTING = auto()
    PICKING = auto()
    OWN_CARDS = auto()
    TWO_CARDS = auto()
    EVERY_CARD = auto()
    WHICH_TABLE_CARD = auto()
    BAD_GUESS = auto()
    NOT_AN_OPPONENT = auto()
    IS_OUT = auto()


@dataclass(frozen=True, slots=True)
class Asked:
    """A question as it was put, perhaps in part, and whether or not the rules allow it."""

    subject: Subject | None = None
    relation: Relation | None = None
    value: int | None = None
    of_every_card: bool = False
    """With `Subject.ANY`: it must hold for all of them."""
    without: int | None = None
    """With `Subject.PAIR`: only the two cards that leave out this place."""
    is_negated: bool = False
    is_reworded: bool = False
    """Its value is not the one that was typed, as with "at least"."""

    @property
    def is_whole(self) -> bool:
        return None not in (self.subject, self.relation, self.value)


@dataclass(frozen=True, slots=True)
class Guessed:
    cards: tuple[int, ...]
    """Up to three."""


@dataclass(frozen=True, slots=True)
class Named:
    """Only a person: the target of the move that is open, or of a new question."""


Meaning = Asked | Guessed | Named | Trouble
