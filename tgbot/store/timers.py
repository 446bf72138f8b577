"""Timers, which Redis keeps in sorted sets scored by when they are due."""

from typing import NamedTuple

GAME = "game"
"""The timer kind for the deadline of a turn or a lobby."""

GAME_CLOCKS, OTHER_TIMERS = "deadlines", "timers"


class Timer(NamedTuple):
    """A timer's identity. It has one due time, so setting it again moves it.

    A game's timer is paused during an outage. Every other kind follows the wall clock.
    """

    kind: str
    """Selects the handler in `Feature.timers`. It must not contain a colon."""
    subject: str

    @property
    def place(self) -> tuple[str, str]:
        """The key of the timer's sorted set, and its member in that set."""
        if self.kind == GAME:
            return GAME_CLOCKS, self.subject
        return OTHER_TIMERS, f"{self.kind}:{self.subject}"

    @classmethod
    def from_member(cls, member: str) -> "Timer":
        kind, _, subject = member.partition(":")
        return cls(kind, subject)
