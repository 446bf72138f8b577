"""How long a vote to cancel a game lasts, and the ways that it ends while the game goes on."""

from enum import StrEnum, auto

from tgbot.rules.clock import MINUTE

SHORTEST_VOTE = 15 * MINUTE


class VoteEnd(StrEnum):
    REFUSED = auto()
    PLAYED_ON = auto()
    VOTERS_LEFT = auto()
    EXPIRED = auto()


def vote_seconds(turn_seconds: int) -> int:
    return max(turn_seconds, SHORTEST_VOTE)
