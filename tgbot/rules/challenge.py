"""An open challenge, as its card carries it. Anyone can send any button's data, so it is signed."""

import hmac
from datetime import date
from typing import NamedTuple

from tgbot.rules.digests import keyed

OPEN_DAYS = 7
_SIGNATURE_LENGTH = 12


class Offer(NamedTuple):
    challenger: int
    day: int
    """When it was made, as an ordinal."""
    signature: str

    @classmethod
    def signed(cls, challenger: int, key: str, today: date) -> "Offer":
        return cls(challenger, today.toordinal(), _signature(key, today.toordinal()))

    def holds(self, key: str, today: date) -> bool:
        is_genuine = bool(key) and hmac.compare_digest(self.signature, _signature(key, self.day))
        return is_genuine and today.toordinal() - self.day <= OPEN_DAYS


def _signature(key: str, day: int) -> str:
    return keyed(key, day)[:_SIGNATURE_LENGTH]
