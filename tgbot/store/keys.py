"""The names of special keys, and the Redis type and value format that each key must have.

Documents are validated separately, by `Document.decode`.
"""

import re
from typing import NamedTuple

from tgbot.rules.clock import DAY
from tgbot.store.notes import Note

DAMAGED = "damaged:"
"""The prefix given to a damaged key when it is set aside."""
DAMAGE_COUNT, EMPTIED, FORGOTTEN_COUNT = "damage", "emptied", "forgotten"
TIMERS_LOST = "timers-lost"
"""Incremented when a set of timers is set aside, and deleted once the timers are rebuilt."""
OUTAGES = "outages"
"""The start of each outage of over a minute, scored by its end."""
FORGETTINGS = "forgettings"
"""The alias of each user who has been forgotten, scored by when."""
FORGETTINGS_SECONDS = 730 * DAY
FORGETTINGS_ID = "forgettings-id"
"""A random id. While it stays the same, no entry of `FORGETTINGS` has been lost."""
FORGET_AGAIN = "forget-again"
"""The ids of forgotten users whom a restore has brought back."""
ORIGIN = "origin"
"""A random id that backups carry, by which one of a Redis that was emptied is told apart."""
LAST_BACKUP = "last-backup"
TEMPORARY = ("lease:", "processes", "pace:", "picture:", "doctor:", "alert:", LAST_BACKUP, EMPTIED)
"""The prefixes of temporary keys, which are not the bot's data and are left out of backups."""


class Shape(NamedTuple):
    type: str = "string"
    form: re.Pattern[bytes] | None = None
    """The pattern that a string, or each value of a hash, must match."""

    def fits(self, value: bytes) -> bool:
        return self.form is None or self.form.fullmatch(value) is not None


_WHOLE, _DECIMAL = re.compile(rb"-?\d{1,18}"), re.compile(rb"-?\d{1,18}(\.\d+)?")
_COUNTS = (
    "format",
    "lost",
    "waiting",
    "card",
    "newest",
    "seen-up-to",
    "alert",
    LAST_BACKUP,
    DAMAGE_COUNT,
    FORGOTTEN_COUNT,
    TIMERS_LOST,
)
_SHAPES = {
    **dict.fromkeys(_COUNTS, Shape(form=_WHOLE)),
    **dict.fromkeys((*Note, "picture"), Shape(form=re.compile(rb"[ -~]*"))),
    **dict.fromkeys(
        (
            "deadlines",
            "timers",
            "processes",
            "played",
            "rivals",
            "ranks",
            "live",
            "being-forgotten",
            OUTAGES,
            FORGETTINGS,
        ),
        Shape("zset"),
    ),
    **dict.fromkeys(("inbox", "outbox"), Shape("stream")),
    "no-ephemeral": Shape(form=_DECIMAL),
    "panel": Shape(form=re.compile(rb"\d{1,18}:[ -~]*")),
    **dict.fromkeys(("lobbies", FORGET_AGAIN), Shape("set")),
    **dict.fromkeys(("owed", "rows"), Shape("hash")),
    ORIGIN: Shape(form=re.compile(rb"[0-9a-f]{8}")),
    "pulse": Shape("hash", _DECIMAL),
}
_ANY_STRING = Shape()


def shape_of(key: str) -> Shape:
    kind, _, rest = key.partition(":")
    if kind == "chat":
        kind = rest.partition(":")[2].partition(":")[0]
    return _SHAPES.get(kind, _ANY_STRING)


def declare_histograms(kind: str) -> None:
    """Register the keys that start with `kind` as hashes of whole numbers."""
    _SHAPES[kind] = Shape("hash", _WHOLE)
