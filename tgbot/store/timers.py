"""Something that falls due."""

from typing import NamedTuple

GAME = "game"
"""The kind of a turn's clock and of a lobby's."""

GAME_CLOCKS, OTHER_TIMERS = "deadlines", "timers"


class Timer(NamedTuple):
    """Set for one moment at a time: setting it again moves it.

    A game's timer stands still in an outage. Every other kind keeps to the wall clock.
    """

    kind: str
    """Which handler it is for. No colon."""
    subject: str

    @property
    def place(self) -> tuple[str, str]:
        """Its sorted set, and its member there."""
        if self.kind == GAME:
            return GAME_CLOCKS, self.subject
        return OTHER_TIMERS, f"{self.kind}:{self.subject}"

    @classmethod
    def from_member(cls, member: str) -> "Timer":
        kind, _, subject = member.partition(":")
        return cls(kind, subject)
