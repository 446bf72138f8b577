"""A group's daily leaderboard, which ranks the members who tapped that day's card."""

from datetime import date

from tgbot.chat.access import Actor, group_of, person
from tgbot.chat.events import MemberLeft, UserRenamed
from tgbot.chat.groups import groups_listing, note_listed, relist_users
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.daily.documents import DailyLeaderboard, DailyMatch, DailyPlayer, MorningCard
from tgbot.features.daily.events import LeaderboardChanged, TryFinished
from tgbot.features.daily.rules import Score
from tgbot.features.daily.service.tries import finished_today
from tgbot.rules.clock import ONE_DAY, day_of
from tgbot.rules.tables import MAX_ROWS, rewrite_in, trim
from tgbot.store.search import Wanted
from tgbot.util.months import solar_month

MAX_GROUPS = 20
"""The most groups that a try's result can be waiting for. The earliest tapped are dropped."""


def card_name(day: date) -> str:
    return f"daily-{day}"


async def leaderboard_of(work: UnitOfWork, group: Group) -> DailyLeaderboard:
    """Load a group's leaderboard, dropping the days and months that can no longer be played."""
    leaderboard = await work.store.get(DailyLeaderboard, group.lane) or DailyLeaderboard(
        id=group.lane
    )
    yesterday = day_of(work.now) - ONE_DAY
    leaderboard.days = {day: rows for day, rows in leaderboard.days.items() if day >= yesterday}
    leaderboard.months = {
        m: rows for m, rows in leaderboard.months.items() if m >= solar_month(yesterday)
    }
    return leaderboard


async def post_card(work: UnitOfWork, group: Group, thread: int | None) -> None:
    leaderboard, today = await leaderboard_of(work, group), day_of(work.now)
    if today not in leaderboard.days or leaderboard.thread != thread:
        leaderboard.days.setdefault(today, {})
        leaderboard.thread = thread
        work.store.put(leaderboard)
    await work.emit(LeaderboardChanged(group, leaderboard, today, afresh=True))


async def come_by_card(work: UnitOfWork, actor: Actor) -> None:
    """Handle a tap on the group's card: enter today's result here, now or once it exists."""
    group, user, today = group_of(actor), person(actor), day_of(work.now)
    wish, player = MorningCard.of(group), DailyPlayer.of(user)
    if wish.since not in (None, today):
        wish.since = today
        work.store.put(group)
    if match := await finished_today(work, user):
        await _enter(work, group, user, match)
    elif (today, group.lane) not in player.groups:
        open_days = [each for each in player.groups if each[0] >= today - ONE_DAY]
        player.groups = [*open_days, (today, group.lane)][-MAX_GROUPS:]
        work.store.put(user)


async def count_result(work: UnitOfWork, event: TryFinished) -> None:
    match = event.match
    for user in await work.people_in(match.players):
        player = DailyPlayer.of(user)
        chats = [chat for day, chat in player.groups if day == match.day]
        player.groups = [each for each in player.groups if each[0] != match.day]
        work.store.put(user)
        for chat in chats:
            await _enter(work, await work.group(chat), user, match)


async def member_left(work: UnitOfWork, event: MemberLeft) -> None:
    for user in await work.store.get_readable(User, [event.user_id]):
        player = DailyPlayer.of(user)
        others = [each for each in player.groups if each[1] != event.group.lane]
        if others != player.groups:
            player.groups = others
            work.store.put(user)


async def ids_for(work: UnitOfWork, user: User) -> list[int]:
    return [group.lane for group in await groups_listing(work, user)]


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    user = event.user
    for leaderboard in await work.store.get_readable(DailyLeaderboard, await ids_for(work, user)):
        if rewrite_in(leaderboard.tables, user.id, user.name):
            work.store.put(leaderboard)


async def forget(work: UnitOfWork, stored: DailyLeaderboard, wanted: Wanted) -> None:
    """Remove the user's rows, and edit the group's cards to match."""
    if rewrite_in(stored.tables, wanted.id, None):
        group = await work.group(stored.id)
        work.store.put(stored)
        await _show_from(work, group, await leaderboard_of(work, group), date.min)


async def repair(work: UnitOfWork, stored: DailyLeaderboard) -> list[str]:
    named = (user_id for table in stored.months.values() for user_id in table)
    return await relist_users(work, await work.group(stored.id), named)


async def _enter(work: UnitOfWork, group: Group, user: User, match: DailyMatch) -> None:
    leaderboard = await leaderboard_of(work, group)
    of_the_day = leaderboard.days.setdefault(match.day, {})
    if user.id in of_the_day or len(of_the_day) >= MAX_ROWS:
        return
    of_the_day[user.id] = today = Score(user.name, match.points, 1, match.accuracy)
    of_the_month = leaderboard.months.setdefault(solar_month(match.day), {})
    so_far = of_the_month.pop(user.id, Score(""))
    of_the_month[user.id] = Score(
        user.name, so_far.points + today.points, so_far.days + 1, so_far.accuracy + today.accuracy
    )
    trim(of_the_month, lambda row: row.rank)
    work.store.put(leaderboard)
    note_listed(work, user, group)
    await _show_from(work, group, leaderboard, match.day)


async def _show_from(
    work: UnitOfWork, group: Group, leaderboard: DailyLeaderboard, first: date
) -> None:
    """Update the cards from day `first` on, since later cards show the monthly table too."""
    for day in sorted(day for day in leaderboard.days if day >= first):
        await work.emit(LeaderboardChanged(group, leaderboard, day))
