"""Deleting the bot's own messages from a group: now, later, or again after a failure."""

from tgbot.chat.destinations import group_chat, remove
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.clock import HOUR, MINUTE
from tgbot.store.queues.messages import Removal
from tgbot.store.timers import Timer

REMOVAL = "removal"
"""The kind of timer that deletes a message from a group."""


PAUSES = (3, 10, MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, 24 * HOUR)
"""Retry delays. Together they outlast an overnight lock, within the 48 hours allowed to delete."""


async def remove_now(work: UnitOfWork, chat: int, message_id: int, failures: int = 0) -> None:
    group = await work.group(chat)
    if group.id == chat:  # An upgrade to a supergroup makes the old message ids invalid.
        remove(work, group_chat(work, group, None), Removal(message_id, failures=failures))


def remove_after(
    work: UnitOfWork, seconds: int, chat: int, message_id: int, failures: int = 0
) -> None:
    """Schedule a deletion. A second call for the same message reschedules it."""
    work.store.set_timer(Timer(REMOVAL, f"{chat}:{message_id}:{failures}"), work.now + seconds)


async def try_again_later(
    work: UnitOfWork, chat: int, message_id: int, earlier_failures: int
) -> None:
    if earlier_failures < len(PAUSES):
        remove_after(work, PAUSES[earlier_failures], chat, message_id, earlier_failures + 1)


async def remove_when_due(work: UnitOfWork, subject: str, _moment: float) -> None:
    await remove_now(work, *map(int, subject.split(":")))
