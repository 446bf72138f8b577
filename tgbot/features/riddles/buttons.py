"""Button actions for riddles. Sent buttons never expire, so only add to these."""

from dataclasses import dataclass
from typing import Self

from tgbot.features.riddles.rules.riddle import Difficulty
from tgbot.rules.drafts import GuessDraft
from tgbot.ui.payloads import Switch, require, whole_number
from tgbot.ui.taps import ButtonAction


@dataclass(frozen=True, slots=True)
class DifficultyChoice:
    level: Difficulty

    def encode(self) -> str:
        return str(self.level.value)

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(whole_number(detail) in tuple(Difficulty))
        return cls(Difficulty(int(detail)))


class RiddleAction(ButtonAction):
    RIDDLE = "riddle", DifficultyChoice
    CHOOSE_DIFFICULTY = "difficulty"
    ANSWER = "answer", GuessDraft
    ANSWER_CONFIRMED = "answer!", GuessDraft
    PUT_AWAY = "later"
    REVEAL = "reveal"
    REVEAL_CONFIRMED = "reveal!"
    SOLUTION = "solution"
    SET_RIDDLES = "riddles", Switch
