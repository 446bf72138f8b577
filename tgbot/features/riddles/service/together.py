"""A group's riddle. Its one document takes every answer, so there is exactly one winner."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tgbot.chat.access import Actor, administered, group_of
from tgbot.chat.events import GroupBanned, GroupReopened, GroupUpgraded
from tgbot.chat.groups import note_listed
from tgbot.chat.profiles import Group, User, Venue
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.riddles.documents import GroupRiddles, RiddlePlayer, StoredRiddle, solvers_of
from tgbot.features.riddles.events import RiddleChanged
from tgbot.features.riddles.rules.dealing import deal_riddle
from tgbot.features.riddles.rules.progress import Solver
from tgbot.features.riddles.rules.riddle import Difficulty, RiddleReason, RiddleStatus
from tgbot.games.service.limits import new_id
from tgbot.rules.clock import DAY, MINUTE
from tgbot.rules.refusal import Refusal
from tgbot.store.leaderboards import Leaderboard
from tgbot.store.timers import Timer

LAPSE, RECOUNT = "riddle", "recount"
"""The timers that close an unsolved riddle, and that bring its card's count up to date."""
OPEN_SECONDS, ANSWER_SECONDS = DAY, 2 * DAY
RECOUNT_SECONDS = 10
"""A card's count of answers is brought up to date at most this often, however many answer."""
LATE_SECONDS = 10 * MINUTE
"""For this long after a riddle closes, a member's /guess is taken for a late answer to it."""


async def open_in(work: UnitOfWork, group: Group) -> StoredRiddle | None:
    return await current_in(work, group, closed_within=0)


async def current_in(
    work: UnitOfWork, group: Group, closed_within: int = LATE_SECONDS
) -> StoredRiddle | None:
    latest = filter(None, [GroupRiddles.of(group).latest])
    for stored in await work.store.get_readable(StoredRiddle, latest):
        if stored.is_open or work.now < stored.shown_at + closed_within:
            return stored
    return None


async def post(work: UnitOfWork, actor: Actor, title: str, level: Difficulty | None) -> None:
    """Post a riddle, or move the open one to the bottom of this topic."""
    group = group_of(actor)
    venue = Venue(group.id, actor.thread, title)
    if GroupRiddles.of(group).are_off:
        raise Refusal(RiddleReason.RIDDLES_OFF)
    if not (stored := await open_in(work, group)):
        riddle = await asyncio.to_thread(deal_riddle, level or Difficulty.MEDIUM, work.random)
        poster = work.store.alias_of(actor.user.id)
        stored = StoredRiddle(id=new_id(), riddle=riddle, posted_at=int(work.now), poster=poster)
        GroupRiddles.of(group).latest = stored.id
        work.store.put(group)
        work.store.set_timer(Timer(LAPSE, stored.id), work.now + OPEN_SECONDS)
    stored.venue = venue
    await _show(work, stored, afresh=True)


async def has_answered(work: UnitOfWork, stored: StoredRiddle, user: User) -> bool:
    return await work.store.text_of(_answer_key(work, stored, user)) is not None


async def take_answer(work: UnitOfWork, stored: StoredRiddle, user: User, *, right: bool) -> None:
    assert stored.venue is not None
    work.store.set_text(_answer_key(work, stored, user), "1", ANSWER_SECONDS)
    stored.answers += 1
    work.store.put(stored)
    if right:
        group = await work.group(stored.venue.chat)
        row = await work.store.boards.row(board := solvers_of(group, work.now), user.id)
        work.store.boards.put(board, {user.id: Solver(user.name, row.solved + 1 if row else 1)})
        player = RiddlePlayer.of(user)
        player.progress = replace(player.progress, solved=player.progress.solved + 1)
        work.store.put(user)
        note_listed(work, user, group)
        await close(work, stored, user)
    elif work.now >= stored.shown_at + RECOUNT_SECONDS:
        await _show(work, stored, afresh=False)
    else:
        work.store.set_timer(Timer(RECOUNT, stored.id), stored.shown_at + RECOUNT_SECONDS)


async def close(work: UnitOfWork, stored: StoredRiddle, solver: User | None = None) -> None:
    stored.status = RiddleStatus.SOLVED if solver else RiddleStatus.FAILED
    stored.player, stored.poster = solver.id if solver else None, ""
    work.store.clear_timer(Timer(LAPSE, stored.id))
    await _show(work, stored, afresh=True)


async def lapse(work: UnitOfWork, riddle_id: str, _moment: float) -> None:
    if (stored := await work.store.get(StoredRiddle, riddle_id)) and stored.is_open:
        await close(work, stored)


async def recount(work: UnitOfWork, riddle_id: str, _moment: float) -> None:
    if (stored := await work.store.get(StoredRiddle, riddle_id)) and stored.is_open:
        await _show(work, stored, afresh=False)


def timers_of(_: UnitOfWork, stored: StoredRiddle) -> Iterator[tuple[Timer, float]]:
    if stored.venue and stored.is_open:
        yield Timer(LAPSE, stored.id), stored.posted_at + OPEN_SECONDS


async def set_wanted(work: UnitOfWork, actor: Actor, *, wanted: bool) -> None:
    """An open riddle runs its course, so that an admin cannot take it from its solvers."""
    group = await administered(actor)
    GroupRiddles.of(group).are_off = not wanted
    work.store.put(group)


async def follow_upgrade(work: UnitOfWork, event: GroupUpgraded) -> None:
    if (stored := await open_in(work, event.group)) and stored.venue:
        stored.venue = structs.replace(stored.venue, chat=event.group.id)
        await _show(work, stored, afresh=True)


async def show_again(work: UnitOfWork, event: GroupReopened) -> None:
    """Bring the card up to date, since the group could not be written to for a while."""
    if stored := await current_in(work, event.group, closed_within=7 * DAY):
        await work.emit(RiddleChanged(stored, afresh=False))


async def group_banned(work: UnitOfWork, event: GroupBanned) -> None:
    if stored := await open_in(work, event.group):
        await close(work, stored)


async def leaderboards_of(work: UnitOfWork, group: Group) -> list[Leaderboard[Solver]]:
    """Yesterday's daily card can still show last month's."""
    boards = (solvers_of(group, moment) for moment in (work.now - DAY, work.now))
    return [*{board.name: board for board in boards}.values()]


def _answer_key(work: UnitOfWork, stored: StoredRiddle, user: User) -> str:
    return f"answered:{stored.id}:{work.store.alias_of(user.id)}"


async def _show(work: UnitOfWork, stored: StoredRiddle, *, afresh: bool) -> None:
    stored.shown_at = int(work.now)
    work.store.put(stored)
    work.store.clear_timer(Timer(RECOUNT, stored.id))
    await work.emit(RiddleChanged(stored, afresh))
