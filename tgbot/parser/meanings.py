"""What a sentence can turn out to mean."""

from dataclasses import dataclass
from enum import StrEnum, auto

from tgbot.rules.question import Relation, Subject


class Trouble(StrEnum):
    """Why a sentence is not a move. The player is told this, so it must be true of the sentence."""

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
    """A question as typed. It may be incomplete, or not allowed by the rules."""

    subject: Subject | None = None
    relation: Relation | None = None
    value: int | None = None
    of_every_card: bool = False
    """With `Subject.ANY`: the comparison must hold for all three cards."""
    without: int | None = None
    """With `Subject.PAIR`: one particular pair, given by the index of the card left out."""
    is_negated: bool = False
    is_reworded: bool = False
    """The value is not the typed one: "at least 8" becomes "greater than 7"."""

    @property
    def is_whole(self) -> bool:
        return None not in (self.subject, self.relation, self.value)


@dataclass(frozen=True, slots=True)
class Guessed:
    cards: tuple[int, ...]
    """Up to three cards."""


@dataclass(frozen=True, slots=True)
class Named:
    """A message that is only a name: the target of the open move, or of a new question."""


Meaning = Asked | Guessed | Named | Trouble
