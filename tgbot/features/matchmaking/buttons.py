"""Button actions for matchmaking. Sent buttons never expire, so only add to these."""

from dataclasses import dataclass
from typing import Self

from tgbot.features.matchmaking.rules import Pace
from tgbot.ui.payloads import Switch, require
from tgbot.ui.taps import ButtonAction


@dataclass(frozen=True, slots=True)
class PaceChoice:
    pace: Pace

    def encode(self) -> str:
        return self.pace.value

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(detail in tuple(Pace))
        return cls(Pace(detail))


class MatchmakingAction(ButtonAction):
    PLAY = "play"
    SEEK = "seek", PaceChoice
    STOP_SEEKING = "unseek"
    LADDER = "ladder", Switch
