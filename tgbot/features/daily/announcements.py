"""Daily code messages: results, reminders, group cards, and additions to other pages."""

import asyncio
from dataclasses import replace

from tgbot.chat.destinations import group_chat, private_chat, send
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.documents import (
    DailyMatch,
    DailyPlayer,
    MorningCard,
    day_table,
    month_table,
)
from tgbot.features.daily.events import LeaderboardChanged, NudgeDue, TryFinished
from tgbot.features.daily.screens import cards, leaderboard, reminders
from tgbot.features.daily.screens.cards import DailyScreens
from tgbot.features.daily.screens.reminders import mornings_line
from tgbot.features.daily.service import tries
from tgbot.features.daily.service.leaderboards import card_name
from tgbot.features.daily.service.reminders import days_to_go
from tgbot.games.announcements.pages import (
    InlineResults,
    MonthlyTablesPage,
    SettingsPage,
    StatsPage,
    WelcomePage,
)
from tgbot.games.announcements.scenes import scene_of
from tgbot.rules.clock import day_of
from tgbot.rules.game import Status
from tgbot.ui.screen import article, switch
from tgbot.util.months import solar_month


def screens_for(match: DailyMatch) -> DailyScreens:
    return DailyScreens(match.day, 0 if match.game.status is Status.RUNNING else match.par)


async def result(work: UnitOfWork, event: TryFinished) -> None:
    for user in await work.people_in(event.match.players):
        to, is_nudged = private_chat(user), bool(DailyPlayer.of(user).nudges_since)
        scene = scene_of(work, event.match, to)
        send(work, to, cards.result(to.t, scene, event.result, is_nudged=is_nudged))


async def nudge(work: UnitOfWork, event: NudgeDue) -> None:
    user = event.user
    to = private_chat(user, silent=user.quiet.covers(work.now))
    streak = await tries.streak_of(work, user)
    shown = reminders.nudge(to.t, day_of(work.now), streak, is_last=event.is_last)
    send(work, to, shown)


async def card(work: UnitOfWork, event: LeaderboardChanged) -> None:
    group, day, boards = event.group, event.day, work.store.boards
    to = group_chat(work, group, event.thread).as_card(card_name(day), repost=event.afresh)
    since = MorningCard.of(group).since
    is_last = bool(since and not await days_to_go(work, since))
    await work.emit(others := MonthlyTablesPage(to.t, group))
    of_the_day, of_the_month = await asyncio.gather(
        boards.top(day_table(group, day), leaderboard.DAY_ROWS),
        boards.top(month_table(group, solar_month(day)), leaderboard.MONTH_ROWS),
    )
    shown = leaderboard.card(
        to.t, day, of_the_day, of_the_month, others.notes, is_last_morning=is_last
    )
    send(work, to if event.afresh else replace(to, silent=True), shown)


async def on_welcome(work: UnitOfWork, page: WelcomePage) -> None:
    """Leave today's try out of the welcome's games, since the daily code has its own button."""
    today = DailyScreens(day_of(work.now), 0)
    page.games[:] = [scene for scene in page.games if scene.screens != today]
    if tries.is_done_for_today(work, page.user):
        page.done.add(DailyAction.DAILY)


async def on_stats(work: UnitOfWork, page: StatsPage) -> None:
    if streak := await tries.streak_of(work, page.user):
        page.notes.append(page.t("stats.daily", count=streak))


async def on_settings(_: UnitOfWork, page: SettingsPage) -> None:
    t, profile = page.t, page.profile
    if isinstance(profile, User):
        is_on = bool(DailyPlayer.of(profile).nudges_since)
        page.rows.append(switch(t, DailyAction.NUDGE, is_on=is_on))
    else:
        is_on = bool(MorningCard.of(profile).since)
        page.notes.append(mornings_line(t, on=is_on))
        page.rows.append(switch(t, DailyAction.SET_MORNINGS, is_on=is_on))


async def on_inline_query(work: UnitOfWork, results: InlineResults) -> None:
    t = results.t
    if match := await tries.finished_today(work, results.user):
        scene = scene_of(work, match, private_chat(results.user))
        row, shared = cards.symbols(scene.view), cards.shared(t, scene)
        results.articles.append(article("result", t("inline.result"), row, shared))
    else:
        invitation = cards.invitation(t, work.bot_username)
        results.articles.append(
            article("daily", t("menu.daily"), t("inline.about_daily"), invitation)
        )
