"""What is said of the daily code: to its player, and on a group's card."""

from dataclasses import replace

from tgbot.announcements.destinations import group_chat, private_chat, send
from tgbot.announcements.scenes import scene_of
from tgbot.months import solar_month
from tgbot.play import events
from tgbot.play.daily import streak_of
from tgbot.play.nudges import days_to_go
from tgbot.play.rankings import card_name
from tgbot.play.work import Work
from tgbot.rules.daily import SOLVER, day_of
from tgbot.screens import daily, ranking


async def result(work: Work, event: events.TryFinished) -> None:
    for user in await work.people_in(event.match.players):
        to, scene = private_chat(user.id, user.language), scene_of(work, event.match, SOLVER)
        send(work, to, daily.result(to.t, scene, event.result, is_nudged=bool(user.nudges_since)))


async def nudge(work: Work, event: events.NudgeDue) -> None:
    user = event.user
    to = private_chat(user.id, user.language, silent=user.quiet.covers(work.now))
    streak = await streak_of(work, user)
    shown = daily.nudge(to.t, day_of(work.now), streak, is_last=event.is_last)
    send(work, to, shown)


async def card(work: Work, event: events.RankingChanged) -> None:
    group, tables, day = event.group, event.ranking, event.day
    to = group_chat(work, group, tables.thread).as_card(card_name(day), repost=event.afresh)
    is_last = bool(group.mornings_since and not await days_to_go(work, group.mornings_since))
    shown = ranking.card(
        to.t,
        day,
        tables.days[day].values(),
        tables.months.get(solar_month(day), {}).values(),
        is_last_morning=is_last,
    )
    send(work, to if event.afresh else replace(to, silent=True), shown)
