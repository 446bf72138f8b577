"""The use cases that follow from what became of a letter.

Damaged data must not keep a chat's letters waiting for ever, so each logs it and does nothing.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from tgbot.play import groups, people, turns
from tgbot.play.work import Work
from tgbot.store.database import UnreadableData
from tgbot.store.queues import Entry, Letter

LATE_SECONDS = 1

log = logging.getLogger(__name__)


def matters(letter: Letter, entry: Entry, now: float) -> bool:
    """Whether `arrived` has anything to do. For most letters it has not."""
    return letter.is_retrial or (letter.starts_turn is not None and now - entry.at > LATE_SECONDS)


async def arrived(work: Work, letter: Letter) -> None:
    with _despite_damage(work):
        if letter.is_retrial:
            await groups.regain(work, letter.game)
        await _restart_clock(work, letter)


async def turned_away(work: Work, letter: Letter, *, is_shut_out: bool) -> None:
    with _despite_damage(work):
        if letter.chat < 0 and letter.game:
            await groups.redirect(work, letter)
        elif letter.chat > 0 and is_shut_out:
            await people.lose_touch(work, letter.chat)
        await _restart_clock(work, letter)


async def migrated(work: Work, old_id: int, new_id: int) -> None:
    with _despite_damage(work):
        await groups.migrate(work, old_id, new_id)


async def _restart_clock(work: Work, letter: Letter) -> None:
    if letter.starts_turn is not None:
        await turns.restart_clock(work, letter.game, letter.starts_turn)


@contextmanager
def _despite_damage(work: Work) -> Iterator[None]:
    try:
        yield
    except UnreadableData as error:
        log.error("%s", error)
        work.store.discard()
