"""A group's card for the daily code, which ranks the members who came to it by that card."""

from datetime import date

from tgbot.months import solar_month
from tgbot.play.access import Actor, group_of, person
from tgbot.play.daily import finished_today, points_of
from tgbot.play.events import RankingChanged, TryFinished
from tgbot.play.ratings import groups_listing, note_listed, rewrite_in
from tgbot.play.work import Work
from tgbot.rules import daily
from tgbot.rules.daily import ONE_DAY, Score
from tgbot.rules.tables import MAX_ROWS, trim
from tgbot.store.daily import Ranking
from tgbot.store.documents import Group, Match, User

MAX_GROUPS = 20
"""That one result is entered in. Past this, the cards that were tapped first miss it."""


def card_name(day: date) -> str:
    return f"daily-{day}"


async def ranking_of(work: Work, group: Group) -> Ranking:
    """Without the days that nobody can still be playing, and their months."""
    ranking = await work.store.get(Ranking, group.lane) or Ranking(id=group.lane)
    yesterday = daily.day_of(work.now) - ONE_DAY
    ranking.days = {day: rows for day, rows in ranking.days.items() if day >= yesterday}
    ranking.months = {m: rows for m, rows in ranking.months.items() if m >= solar_month(yesterday)}
    return ranking


async def post_card(work: Work, group: Group, thread: int | None) -> None:
    ranking, today = await ranking_of(work, group), daily.day_of(work.now)
    if today not in ranking.days or ranking.thread != thread:
        ranking.days.setdefault(today, {})
        ranking.thread = thread
        work.store.put(ranking)
    await work.emit(RankingChanged(group, ranking, today, afresh=True))


async def come_by_card(work: Work, actor: Actor) -> None:
    """Today's result counts in this group: now if they have one, and otherwise when they do."""
    group, user, today = group_of(actor), person(actor), daily.day_of(work.now)
    if group.mornings_since not in (None, today):
        group.mornings_since = today
        work.store.put(group)
    if match := await finished_today(work, user):
        await _enter(work, group, user, match)
    elif (today, group.lane) not in user.daily_groups:
        open_days = [each for each in user.daily_groups if each[0] >= today - ONE_DAY]
        user.daily_groups = [*open_days, (today, group.lane)][-MAX_GROUPS:]
        work.store.put(user)


async def count_result(work: Work, event: TryFinished) -> None:
    match = event.match
    for user in await work.people_in(match.players):
        chats = [chat for day, chat in user.daily_groups if day == match.day]
        user.daily_groups = [each for each in user.daily_groups if each[0] != match.day]
        work.store.put(user)
        for chat in chats:
            await _enter(work, await work.group(chat), user, match)


async def member_left(work: Work, group: Group, user_id: int) -> None:
    for user in await work.store.get_readable(User, [user_id]):
        if (
            others := [each for each in user.daily_groups if each[1] != group.lane]
        ) != user.daily_groups:
            user.daily_groups = others
            work.store.put(user)


async def rename(work: Work, user: User) -> None:
    lanes = (group.lane for group in await groups_listing(work, user))
    for ranking in await work.store.get_readable(Ranking, lanes):
        if rewrite_in([*ranking.days.values(), *ranking.months.values()], user.id, user.name):
            work.store.put(ranking)


async def forget(work: Work, stored: Ranking, user_id: int) -> None:
    """They go from its cards too."""
    if rewrite_in([*stored.days.values(), *stored.months.values()], user_id, None):
        group = await work.group(stored.id)
        work.store.put(stored)
        await _show_from(work, group, await ranking_of(work, group), date.min)


async def _enter(work: Work, group: Group, user: User, match: Match) -> None:
    assert match.day is not None
    ranking, points = await ranking_of(work, group), points_of(match)
    of_the_day = ranking.days.setdefault(match.day, {})
    if user.id in of_the_day or len(of_the_day) >= MAX_ROWS:
        return
    of_the_day[user.id] = Score(user.name, points, 1)
    of_the_month = ranking.months.setdefault(solar_month(match.day), {})
    so_far = of_the_month.pop(user.id, Score(""))
    of_the_month[user.id] = Score(user.name, so_far.points + points, so_far.days + 1)
    trim(of_the_month, lambda row: (row.points,))
    work.store.put(ranking)
    note_listed(work, user, group)
    await _show_from(work, group, ranking, match.day)


async def _show_from(work: Work, group: Group, ranking: Ranking, first: date) -> None:
    """A later card holds the month's table too."""
    for day in sorted(day for day in ranking.days if day >= first):
        await work.emit(RankingChanged(group, ranking, day))
