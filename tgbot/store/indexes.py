"""Keys that many transactions add to at once, and that therefore never cause a conflict."""

from datetime import date
from typing import NamedTuple

from tgbot.store.daily import DAY_LIFETIME
from tgbot.store.documents import PROFILE_LIFETIME
from tgbot.store.keys import FORGETTINGS, FORGETTINGS_SECONDS


class Index(NamedTuple):
    """A set of ids. Each is kept for `lifetime` after it was last added."""

    key: str
    lifetime: int


class Histogram(NamedTuple):
    """How often each number has been counted."""

    key: str
    lifetime: int


FORGOTTEN_USERS = Index(FORGETTINGS, FORGETTINGS_SECONDS)


def rivals(user_id: int) -> Index:
    return Index(f"rivals:{user_id}", PROFILE_LIFETIME)


def solvers(day: date) -> Histogram:
    """By their points."""
    return Histogram(f"solvers:{day}", DAY_LIFETIME)
