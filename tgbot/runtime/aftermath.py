"""The use cases that follow from what became of a letter."""

import logging

from tgbot.play import groups, people, turns
from tgbot.play.work import Work
from tgbot.store.database import UnreadableData
from tgbot.store.queues import Entry, Letter

LATE_SECONDS = 1

log = logging.getLogger(__name__)


def matters(letter: Letter, entry: Entry, now: float) -> bool:
    """Whether `arrived` has anything to do. For most letters it has not."""
    return letter.is_retrial or (letter.starts_turn is not None and now - entry.at > LATE_SECONDS)


async def arrived(work: Work, letter: Letter, message_id: int) -> None:
    if letter.is_retrial:
        await groups.regain(work, letter.game)
    if letter.starts_turn is not None:
        await turns.restart_clock(work, letter.game, letter.starts_turn, message_id)


async def turned_away(work: Work, letter: Letter, *, is_shut_out: bool, is_update: bool) -> None:
    if letter.chat < 0:
        await groups.redirect(work, letter, is_update=is_update)
    # Whatever the reason, a game must hear that its player cannot be given the turn.
    elif is_shut_out or letter.starts_turn is not None:
        await people.lose_touch(work, letter.chat)


async def migrated(work: Work, old_id: int, new_id: int) -> None:
    try:
        await groups.migrate(work, old_id, new_id)
    except UnreadableData as error:  # It must not keep the chat's letters from going on.
        log.error("%s", error)
        work.store.discard()
