"""Joining and leaving a group's waiting list."""

from enum import auto

from tgbot.chat.access import Actor, group_of, person
from tgbot.chat.events import MemberLeft
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.nextgame.documents import MOST_WAITING, WaitingList
from tgbot.features.nextgame.events import WaitOver
from tgbot.games.events import LobbyOpened
from tgbot.rules.refusal import Refusal, RefusalReason
from tgbot.store.search import Wanted


class NextGameReason(RefusalReason):
    TOO_MANY_WAITING = auto()


async def wait(work: UnitOfWork, actor: Actor) -> None:
    user, listed = person(actor), await _list_of(work, group_of(actor))
    listed.asked_at = listed.waiting(work.now) | {user.id: int(work.now)}
    if len(listed.asked_at) > MOST_WAITING:
        raise Refusal(NextGameReason.TOO_MANY_WAITING, limit=MOST_WAITING)
    work.store.put(listed)


async def table_opened(work: UnitOfWork, event: LobbyOpened) -> None:
    """A rematch does not count, since its seats are taken."""
    opened = event.opened
    if opened.venue is None or opened.lobby.expected:
        return
    group = await work.group(opened.venue.chat)
    if (listed := await _list_of(work, group)).asked_at:
        work.store.delete(listed)
        others = listed.waiting(work.now).keys() - {opened.lobby.creator}
        await work.emit(WaitOver(group, opened, await work.store.get_readable(User, others)))


async def member_left(work: UnitOfWork, event: MemberLeft) -> None:
    await forget(work, await _list_of(work, event.group), Wanted(event.user_id))


async def forget(work: UnitOfWork, listed: WaitingList, wanted: Wanted) -> None:
    if listed.asked_at.pop(wanted.id, None) is not None:
        work.store.put(listed)


async def _list_of(work: UnitOfWork, group: Group) -> WaitingList:
    return await work.store.get(WaitingList, group.lane) or WaitingList(id=group.lane)
