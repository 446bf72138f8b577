"""A riddle: a table, and answered questions that exactly one of all the codes fits."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from functools import reduce
from operator import and_

from tgbot.rules.cards import Code, Table
from tgbot.rules.code_set import BIT, EVERY_CODE, CodeSet, members, saying_yes
from tgbot.rules.question import Question
from tgbot.rules.refusal import RefusalReason


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class RiddleStatus(StrEnum):
    OPEN = auto()
    SOLVED = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class Clue:
    question: Question
    answer: bool

    def fitting(self, table: Table) -> CodeSet:
        yes = saying_yes(self.question.claim(table))
        return yes if self.answer else EVERY_CODE ^ yes


@dataclass(frozen=True, slots=True)
class Riddle:
    level: Difficulty
    table: Table
    clues: tuple[Clue, ...]

    @property
    def fitting(self) -> list[CodeSet]:
        """For each clue, the codes that fit it."""
        return [clue.fitting(self.table) for clue in self.clues]

    @property
    def code(self) -> Code:
        (code,) = members(reduce(and_, self.fitting))
        return code

    def broken_by(self, code: Code) -> int | None:
        """The index of the first clue that the code does not fit. None for the solution."""
        return next((at for at, codes in enumerate(self.fitting) if not codes & BIT[code]), None)


class RiddleReason(RefusalReason):
    UNKNOWN_RIDDLE = auto()
    RIDDLE_CLOSED = auto()
    RIDDLE_OPEN = auto()
    ALREADY_ANSWERED = auto()
    RIDDLES_OFF = auto()
    POSTER_ONLY = auto()
    TOO_SOON_TO_REVEAL = auto()
