"""Counting the bot's use. Each figure is a day's counter, so none costs more with more users."""

import asyncio
from datetime import date

from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.owner.documents import GameLength, GroupActivity, PlayerActivity, usage_on
from tgbot.features.owner.rules import DAYS, WEEK, Count, Usage, name_of
from tgbot.games.events import Dealt, GameEnded, Moved, MoveTyped
from tgbot.rules.clock import ONE_DAY, day_of
from tgbot.rules.moves import Miss, Resign


async def usage(work: UnitOfWork) -> Usage:
    days = (day_of(work.now) - back * ONE_DAY for back in range(DAYS))
    return Usage(await asyncio.gather(*(work.store.counts(usage_on(day)) for day in days)))


def note_player(work: UnitOfWork, user: User) -> None:
    activity, today = PlayerActivity.of(user), day_of(work.now)
    if activity.active_on == today:
        return
    if activity.active_on is None and not (user.games or user.last_game):
        activity.came_on = today
        _count(work, Count.NEWCOMERS)
    elif activity.came_on and not activity.has_returned and (today - activity.came_on).days >= WEEK:
        activity.has_returned = True
        _count(work, Count.RETURNS, on=activity.came_on)
    _count(work, Count.PLAYERS)
    _move_to_today(work, activity, Count.LAST_SEEN_PLAYERS)
    work.store.put(user)


def note_group(work: UnitOfWork, group: Group) -> None:
    if (activity := GroupActivity.of(group)).active_on != day_of(work.now):
        _move_to_today(work, activity, Count.LAST_SEEN_GROUPS)
        work.store.put(group)


async def dealt(work: UnitOfWork, event: Dealt) -> None:
    GameLength.of(event.match).began_at = int(work.now)
    _count(work, Count.BEGUN, event.match.mode)


async def moved(work: UnitOfWork, event: Moved) -> None:
    """A group is active while its games are played, even if only in private chats."""
    if event.match.venue and not isinstance(event.move, Miss):
        note_group(work, await work.group(event.match.venue.chat))


async def ended(work: UnitOfWork, event: GameEnded) -> None:
    match, length = event.match, GameLength.of(event.match)
    began_at, length.began_at = length.began_at, 0
    if not match.game.was_played_out or isinstance(match.game.history[-1].move, Miss | Resign):
        _count(work, Count.ABANDONED, match.mode)
        return
    _count(work, Count.FINISHED, match.mode)
    if began_at:
        _count(work, Count.TIMED, match.mode)
        _count(work, Count.SECONDS, match.mode, by=int(work.now) - began_at)
    for user in await work.people_in(match.players) if match.traits.in_statistics else ():
        if (activity := PlayerActivity.of(user)).came_on and not activity.has_finished:
            activity.has_finished = True
            _count(work, Count.FIRST_GAMES, on=activity.came_on)
            work.store.put(user)


async def typed(work: UnitOfWork, event: MoveTyped) -> None:
    _count(work, Count.TYPED)
    if not event.understood:
        _count(work, Count.NOT_UNDERSTOOD)


def _move_to_today(
    work: UnitOfWork, activity: PlayerActivity | GroupActivity, count: Count
) -> None:
    if activity.active_on:
        _count(work, count, on=activity.active_on, by=-1)
    activity.active_on = day_of(work.now)
    _count(work, count)


def _count(
    work: UnitOfWork, count: Count, mode: str = "", *, on: date | None = None, by: int = 1
) -> None:
    today = day_of(work.now)
    if (today - (on or today)).days < DAYS:
        work.store.count(usage_on(on or today), name_of(count, mode), by)
