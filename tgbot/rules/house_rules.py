"""The three rule variants that a lobby can choose."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Deck(StrEnum):
    RISING = auto()
    """One 1, two 2s, and so on up to eleven 11s."""
    EVEN = auto()
    """Six of each."""


class Questions(StrEnum):
    TABLE = auto()
    FREE = auto()
    """A question may use a plain number instead of table cards."""


class Answers(StrEnum):
    PUBLIC = auto()
    LATE = auto()
    """The asker and the target hear an answer at once, the others after the asker's next turn."""
    WHISPER = auto()
    """Only the asker and the target see an answer."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    deck: Deck = Deck.RISING
    questions: Questions = Questions.TABLE
    answers: Answers = Answers.PUBLIC
