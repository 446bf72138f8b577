"""Counts of letters that wait in the outbox, which a transaction can read like any other key."""

from typing import NamedTuple

from tgbot.rules.clock import DAY, HOUR


class PendingCount(NamedTuple):
    """It rises in the write that queues a letter, and falls in the one that takes it off."""

    key: str
    lifetime: int
    """From its last rise. Should a count ever be wrong, it is not wrong for good."""


def replies(lane: int) -> PendingCount:
    return PendingCount(f"waiting:replies:{lane}", HOUR)


def turn_notices(game_id: str, turn: int) -> PendingCount:
    return PendingCount(f"waiting:turn:{game_id}:{turn}", 30 * DAY)


def group_retries(lane: int) -> PendingCount:
    return PendingCount(f"waiting:retrials:{lane}", HOUR)
