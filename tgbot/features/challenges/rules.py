"""A challenge as encoded in its button. It is signed, since a client can send any button data."""

import hmac
from datetime import date
from enum import auto
from random import Random
from typing import NamedTuple

from tgbot.rules.digests import keyed
from tgbot.rules.refusal import RefusalReason

OPEN_DAYS = 7
_SERIAL_BYTES, _SIGNATURE_LENGTH = 3, 10
"""Sized so that, with the longest user id, an offer just fits in a button's data."""


class ChallengeReason(RefusalReason):
    CHALLENGE_LAPSED = auto()
    CHALLENGE_TAKEN = auto()
    OWN_CHALLENGE = auto()
    CHALLENGER_BUSY = auto()


class Offer(NamedTuple):
    challenger: int
    day: int
    """The day the offer was made, as a date ordinal."""
    seal: str
    """A random serial number, since each offer is good for one game, followed by the signature."""

    @classmethod
    def signed(cls, challenger: int, key: str, today: date, random: Random) -> "Offer":
        day = today.toordinal()
        return cls(challenger, day, _seal(key, day, random.randbytes(_SERIAL_BYTES).hex()))

    def holds(self, key: str, today: date) -> bool:
        proper = _seal(key, self.day, self.seal[: 2 * _SERIAL_BYTES])
        is_genuine = bool(key) and hmac.compare_digest(self.seal, proper)
        return is_genuine and today.toordinal() - self.day <= OPEN_DAYS


def _seal(key: str, day: int, serial: str) -> str:
    return serial + keyed(key, day, serial)[:_SIGNATURE_LENGTH]
