"""The use cases to run after a message has been delivered or refused."""

import logging

from tgbot.chat import removals, users
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.service import clock, groups
from tgbot.store.database import UnreadableData
from tgbot.store.queues.messages import EphemeralEdit, Post, Rewrite
from tgbot.store.queues.queue import Entry
from tgbot.store.queues.sent import CARD_LIFETIME, LIVE_LIFETIME

LATE_SECONDS = 1

log = logging.getLogger(__name__)


def needs_arrived(message: Post, entry: Entry, now: float) -> bool:
    """Whether `arrived` has anything to do. For most messages it does not."""
    return message.is_group_retry or (
        message.starts_turn is not None and now - entry.at > LATE_SECONDS
    )


async def arrived(work: UnitOfWork, message: Post, message_id: int) -> None:
    if message.is_group_retry:
        await groups.regain(work, message.game)
    if message.starts_turn is not None:
        await clock.restart_clock(work, message.game, message.starts_turn, message_id)


def needs_posted(message: Post, message_id: int, earlier: int | None) -> bool:
    """Whether `posted` has anything to do. For most edits of a card it does not."""
    is_card_news = message.card and (message_id != earlier or message.moves_told == 0)
    return bool(message.chat < 0 and message_id and (is_card_news or message.lifetime))


async def posted(
    work: UnitOfWork, message: Post, message_id: int, earlier: int | None = None
) -> None:
    """Record a card or a temporary message in a group, and delete the card's `earlier` message.

    This shares the commit that dequeues the message, so no crash can leave the earlier one behind.
    """
    if message.card:
        kept_for = LIVE_LIFETIME if message.is_board else message.lifetime or CARD_LIFETIME
        kept_for = message.card_seconds or kept_for
        work.store.remember_card(message.chat, message.card, message_id, kept_for)
    if earlier and earlier != message_id:
        await removals.remove_now(work, message.chat, earlier)
    if message.lifetime:
        removals.remove_after(work, message.lifetime, message.chat, message_id)


async def send_in_private(work: UnitOfWork, edit: EphemeralEdit) -> None:
    """Send to the private chat a text that could not be shown as an ephemeral message."""
    if not edit.retires:  # Sent this late, it could remove a later turn's buttons.
        work.store.send(edit.chat, Post(edit.chat, edit.text, edit.keyboard, live=edit.live))


async def rewritten(work: UnitOfWork, rewrite: Rewrite, message_id: int) -> None:
    removals.remove_after(work, rewrite.lifetime, rewrite.chat, message_id)


async def refused(work: UnitOfWork, message: Post, *, is_shut_out: bool, is_update: bool) -> None:
    if message.chat < 0:
        await groups.redirect(work, message, is_update=is_update)
    # Whatever the reason for the refusal, a game must learn that its player missed a turn notice.
    elif is_shut_out or message.starts_turn is not None:
        await users.mark_unreachable(work, message.chat)


async def migrated(work: UnitOfWork, old_id: int, new_id: int) -> None:
    try:
        await groups.migrate(work, old_id, new_id)
    except UnreadableData as error:  # An unreadable document must not block the chat's messages.
        log.error("%s", error)
        work.store.discard()
