"""Button actions for challenges. Sent buttons never expire, so only add to these."""

from dataclasses import dataclass
from typing import Self

from tgbot.features.challenges.rules import Offer
from tgbot.ui.payloads import require, whole_number
from tgbot.ui.taps import ButtonAction


@dataclass(frozen=True, slots=True)
class ChallengeOffer:
    offer: Offer

    def encode(self) -> str:
        return ".".join(map(str, self.offer))

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(detail.count(".") == len(Offer._fields) - 1)
        challenger, day, seal = detail.split(".")
        return cls(Offer(whole_number(challenger), whole_number(day), seal))


class ChallengeAction(ButtonAction):
    ACCEPT = "accept", ChallengeOffer
