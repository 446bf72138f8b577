"""Welcoming a group once each time the bot is added, although several updates report that."""

from enum import StrEnum, auto

from tgbot.chat.events import GroupWelcomed
from tgbot.chat.profiles import Group
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.clock import MINUTE
from tgbot.store.timers import Timer

WELCOME = "welcome"
"""The kind of timer that welcomes a supergroup, once it is clear that it is not just an upgrade."""


SAME_OCCASION_SECONDS = MINUTE

UPGRADE_NOTICE_SECONDS = 3


class JoinSignal(StrEnum):
    """The kinds of update that show the bot was added. Any order is possible, and any omission."""

    STATUS = auto()
    SERVICE_MESSAGE = auto()
    LINK = auto()


async def added(
    work: UnitOfWork, group: Group, sign: JoinSignal, thread: int | None = None
) -> None:
    is_recent = work.now - group.welcomed_at < SAME_OCCASION_SECONDS
    if is_recent and sign not in group.welcomed_for:
        group.welcomed_for.append(sign)
    else:
        group.welcomed_at, group.welcomed_for, group.owed_welcome = int(work.now), [sign], False
        await work.emit(GroupWelcomed(group, thread))
    work.store.put(group)


def make_due(work: UnitOfWork, group: Group) -> None:
    """Mark a welcome as due, for when the bot next finds that it can write in the group."""
    group.welcomed_at, group.owed_welcome = 0, True
    work.store.put(group)


def added_or_upgraded(work: UnitOfWork, chat: int) -> None:
    """Delay the welcome: an upgrade also reports the bot as joining, maybe before the migration."""
    work.store.set_timer(Timer(WELCOME, str(chat)), work.now + UPGRADE_NOTICE_SECONDS)


async def unless_upgraded(work: UnitOfWork, chat: str, moment: float) -> None:
    group = await work.group(int(chat))
    was_welcomed = group.welcomed_at > moment - SAME_OCCASION_SECONDS
    if not (group.moved_from or was_welcomed or group.owed_welcome):
        await added(work, group, JoinSignal.STATUS)
