"""Something that falls due."""

from typing import NamedTuple

GAME = "game"
"""The kind of a turn's clock and of a lobby's."""
VOTE = "vote"
"""The kind that ends a game's vote to cancel."""
COMPUTER = "computer"
"""The kind that tries a computer's failed move again."""
WELCOME = "welcome"
"""The kind that greets a supergroup, once it is clear that it is no upgraded group."""
REMOVAL = "removal"
"""The kind that takes a passing message out of a group."""
GROUP = "group"
"""The kind that tries a group again that has turned a game away."""
BOARD = "board"
"""The kind that posts a live board afresh before it is too old to delete."""
TRY = "try"
"""The kind that closes an unfinished try at a daily code."""
NUDGE = "nudge"
"""The kind that tells a player of the day's code."""
MORNING = "morning"
"""The kind that posts a group's daily card."""
TOURNAMENT = "tournament"
"""The kind that follows a round with the next, or closes a sign-up that never began."""
CHANGES = "changes"
"""The kind that tells a tournament's entrants of a change of options."""
ROLL_CALL = "rollcall"
"""The kind that begins a tournament with those who have confirmed."""
SEARCH = "search"
"""The kind that pairs, or gives up for, those who wait for an opponent."""
FORGETTING = "forgetting"
"""The kind that takes the next step in the search for someone who is being forgotten."""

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
