"""Counters of messages waiting in the outbox, which a transaction can read like any other key."""

from typing import NamedTuple

from tgbot.rules.clock import DAY, HOUR


class PendingCount(NamedTuple):
    """A counter that is raised and lowered in the same writes that queue and dequeue a message."""

    key: str
    lifetime: int
    """Seconds from the last increment, so that a wrong count does not stay wrong for ever."""


def replies(lane: int) -> PendingCount:
    return PendingCount(f"waiting:replies:{lane}", HOUR)


def turn_notices(game_id: str, turn: int) -> PendingCount:
    return PendingCount(f"waiting:turn:{game_id}:{turn}", 30 * DAY)


def group_retries(lane: int) -> PendingCount:
    return PendingCount(f"waiting:retrials:{lane}", HOUR)
