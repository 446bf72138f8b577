"""Counts of letters that wait in the outbox, which a transaction can read like any other key."""

from typing import NamedTuple

from tgbot.rules.clock import DAY, HOUR


class Tally(NamedTuple):
    """It rises in the write that queues a letter, and falls in the one that takes it off."""

    key: str
    lifetime: int
    """From its last rise. Should a count ever be wrong, it is not wrong for good."""


def replies(lane: int) -> Tally:
    return Tally(f"waiting:replies:{lane}", HOUR)


def turn_notices(game_id: str, turn: int) -> Tally:
    return Tally(f"waiting:turn:{game_id}:{turn}", 30 * DAY)


def retrials(lane: int) -> Tally:
    return Tally(f"waiting:retrials:{lane}", HOUR)
