"""Taking the bot's own messages out of a group: now, later, or again after a failure."""

from tgbot.play.events import MessageOutdated
from tgbot.play.work import Work
from tgbot.rules.clock import HOUR, MINUTE
from tgbot.store.timers import REMOVAL, Timer

PAUSES = (3, 10, MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, 24 * HOUR)
"""Together they outlast a night's lock, and end before a message is too old to delete."""


async def remove(work: Work, chat: int, message_id: int, failures: int = 0) -> None:
    group = await work.group(chat)
    if group.id == chat:  # A supergroup numbers its messages afresh.
        await work.emit(MessageOutdated(group, message_id, failures))


def remove_after(work: Work, seconds: int, chat: int, message_id: int, failures: int = 0) -> None:
    """Asking again for the same message moves the moment."""
    work.store.set_timer(Timer(REMOVAL, f"{chat}:{message_id}:{failures}"), work.now + seconds)


async def try_again_later(work: Work, chat: int, message_id: int, earlier_failures: int) -> None:
    if earlier_failures < len(PAUSES):
        remove_after(work, PAUSES[earlier_failures], chat, message_id, earlier_failures + 1)


async def fall_due(work: Work, subject: str, _moment: float) -> None:
    await remove(work, *map(int, subject.split(":")))
