"""Indexes and histograms: keys that many transactions can add to at once without a conflict."""

from typing import NamedTuple

from tgbot.store.keys import FORGETTINGS, FORGETTINGS_SECONDS


class Index(NamedTuple):
    """A set of ids. Each is kept for `lifetime` after it was last added."""

    key: str
    lifetime: int


class Histogram(NamedTuple):
    """How often each number or name has been counted."""

    key: str
    lifetime: int


FORGOTTEN_USERS = Index(FORGETTINGS, FORGETTINGS_SECONDS)
