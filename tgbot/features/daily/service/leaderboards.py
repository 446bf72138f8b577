"""A group's daily leaderboard, which ranks the members who tapped that day's card."""

import asyncio
from datetime import date

from tgbot.chat import leaderboards
from tgbot.chat.access import Actor, group_of, person
from tgbot.chat.events import MemberLeft, RowsForgotten
from tgbot.chat.groups import groups_listing, note_listed
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.daily.documents import (
    DailyCards,
    DailyMatch,
    DailyPlayer,
    MorningCard,
    day_table,
    month_table,
)
from tgbot.features.daily.events import LeaderboardChanged, TryFinished
from tgbot.features.daily.rules import Places, Score
from tgbot.features.daily.service.tries import finished_today
from tgbot.rules.clock import ONE_DAY, day_of
from tgbot.store.leaderboards import Leaderboard
from tgbot.store.search import Wanted
from tgbot.util.months import solar_month

MAX_GROUPS = 20
"""The most groups that a try's result can be waiting for. The earliest tapped are dropped."""


def card_name(day: date) -> str:
    return f"daily-{day}"


async def cards_of(work: UnitOfWork, group: Group) -> DailyCards:
    """Load a group's cards, less the days that are over, and with format 2's tables converted."""
    cards = await work.store.get(DailyCards, group.lane) or DailyCards(id=group.lane)
    yesterday = day_of(work.now) - ONE_DAY
    cards.shown = sorted(day for day in {*cards.shown, *cards.days} if day >= yesterday)
    if cards.days or cards.months:
        for day in cards.shown:
            await work.store.boards.convert(
                day_table(group, day), cards.days.get(day, {}), cards.key
            )
        for month in (month for month in cards.months if month >= solar_month(yesterday)):
            await work.store.boards.convert(
                month_table(group, month), cards.months[month], cards.key
            )
        cards.days, cards.months = {}, {}
        work.store.put(cards)
    return cards


async def post_card(work: UnitOfWork, group: Group, thread: int | None) -> None:
    cards, today = await cards_of(work, group), day_of(work.now)
    if today not in cards.shown or cards.thread != thread:
        cards.shown, cards.thread = sorted({*cards.shown, today}), thread
        work.store.put(cards)
    await work.emit(LeaderboardChanged(group, thread, today, afresh=True))


async def places_of(work: UnitOfWork, group: Group, user: User) -> Places:
    """Where the user stands today and this month."""
    boards, today = work.store.boards, day_of(work.now)

    async def place_in(table: Leaderboard[Score]) -> int:
        own = await boards.row(table, user.id) or Score("")
        return 1 + await boards.count(table, above=own.rank)

    of_the_day, of_the_month = day_table(group, today), month_table(group, solar_month(today))
    return Places(
        *await asyncio.gather(
            place_in(of_the_day), boards.count(of_the_day), place_in(of_the_month)
        )
    )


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


async def forget(work: UnitOfWork, cards: DailyCards, wanted: Wanted) -> None:
    await leaderboards.forget(work, await work.group(cards.id), wanted.id)


async def show_again(work: UnitOfWork, event: RowsForgotten) -> None:
    if (cards := await cards_of(work, event.group)).shown:
        await _show_from(work, event.group, cards, date.min)


async def leaderboards_of(work: UnitOfWork, group: Group) -> list[Leaderboard[Score]]:
    cards, today = await cards_of(work, group), day_of(work.now)
    months = sorted({solar_month(today - ONE_DAY), solar_month(today)})
    return [
        *(day_table(group, day) for day in cards.shown),
        *(month_table(group, month) for month in months),
    ]


async def _enter(work: UnitOfWork, group: Group, user: User, match: DailyMatch) -> None:
    cards, boards = await cards_of(work, group), work.store.boards
    of_the_day, of_the_month = (
        day_table(group, match.day),
        month_table(group, solar_month(match.day)),
    )
    entered, so_far = await asyncio.gather(
        boards.row(of_the_day, user.id), boards.row(of_the_month, user.id)
    )
    if entered:
        return
    today = Score(user.name, match.points, 1, match.accuracy)
    boards.put(of_the_day, {user.id: today})
    boards.put(of_the_month, {user.id: today.plus(so_far) if so_far else today})
    cards.shown = sorted({*cards.shown, match.day})
    note_listed(work, user, group)
    await _show_from(work, group, cards, match.day)


async def _show_from(work: UnitOfWork, group: Group, cards: DailyCards, first: date) -> None:
    """Update the cards from day `first` on, since later cards show the monthly table too."""
    cards.changes += 1
    work.store.put(cards)
    for day in (day for day in cards.shown if day >= first):
        await work.emit(LeaderboardChanged(group, cards.thread, day))
