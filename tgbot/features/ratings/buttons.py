"""Button actions for ratings. Sent buttons never expire, so only add to these."""

from dataclasses import dataclass
from typing import Self

from tgbot.ui.payloads import whole_number
from tgbot.ui.taps import ButtonAction


@dataclass(frozen=True, slots=True)
class PeriodChoice:
    all_time: bool | None = None
    """None sends a new message, showing this month."""

    def encode(self) -> str:
        return {None: "", True: "all", False: "month"}[self.all_time]

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(detail == "all" if detail else None)


@dataclass(frozen=True, slots=True)
class Winner:
    """The seat that a spectator predicts will win."""

    seat: int

    def encode(self) -> str:
        return str(self.seat)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(whole_number(detail))


class RatingsAction(ButtonAction):
    TOP = "top", PeriodChoice
    PREDICT = "predict", Winner
    PREDICT_CONFIRMED = "predict!", Winner
