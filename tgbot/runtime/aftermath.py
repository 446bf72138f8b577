"""The use cases that follow from what became of a letter."""

import logging

from msgspec.structs import replace

from tgbot.play import groups, people, removals, turns
from tgbot.play.work import Work
from tgbot.store.database import UnreadableData
from tgbot.store.queues import Entry, Letter
from tgbot.store.sent import CARD_LIFETIME, LIVE_LIFETIME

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


def is_worth_noting(letter: Letter, message_id: int, earlier: int | None) -> bool:
    """Whether `posted` has anything to do. For most edits of a card it has not."""
    is_card_news = letter.card and (message_id != earlier or letter.moves_told == 0)
    return bool(letter.chat < 0 and message_id and (is_card_news or letter.lifetime))


async def posted(work: Work, letter: Letter, message_id: int, earlier: int | None = None) -> None:
    """A card or a passing message is in its group. `earlier` is what that card was until now.

    It shares the commit that takes the letter off, so no crash can leave the earlier one standing.
    """
    if letter.card:
        kept_for = LIVE_LIFETIME if letter.is_board else letter.lifetime or CARD_LIFETIME
        kept_for = letter.card_seconds or kept_for
        work.store.remember_card(letter.chat, letter.card, message_id, kept_for)
    if earlier and earlier != message_id:
        await removals.remove(work, letter.chat, earlier)
    if letter.lifetime:
        removals.remove_after(work, letter.lifetime, letter.chat, message_id)


async def send_in_private(work: Work, letter: Letter) -> None:
    """It could not be shown as an ephemeral message."""
    if not letter.retires:  # By now, it could take the buttons off a later turn's card.
        work.store.send(letter.chat, replace(letter, ephemeral=None))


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
