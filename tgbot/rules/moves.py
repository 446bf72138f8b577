"""The moves. A player is identified by seat: their position in turn order, from 0."""

from dataclasses import dataclass
from typing import NamedTuple

from tgbot.rules.cards import Code
from tgbot.rules.question import Question


@dataclass(frozen=True, slots=True)
class Ask:
    player: int
    target: int
    question: Question


@dataclass(frozen=True, slots=True)
class Guess:
    player: int
    target: int
    code: Code


@dataclass(frozen=True, slots=True)
class Miss:
    player: int


@dataclass(frozen=True, slots=True)
class Resign:
    player: int


Move = Ask | Guess | Miss | Resign


class Played(NamedTuple):
    move: Move
    result: bool | None = None
    """A question's answer, or whether a guess was right. In a view, None if not yet heard."""
