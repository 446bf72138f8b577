"""/daily, a group's card for it, and the daily nudge."""

from dataclasses import replace

from tgbot.announcements.scenes import games_of
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import scene_for
from tgbot.months import solar_month
from tgbot.play import daily, nudges, rankings
from tgbot.play.access import group_of
from tgbot.rules.daily import day_of
from tgbot.rules.game import Status
from tgbot.screens import daily as screens
from tgbot.screens.payloads import Switch
from tgbot.screens.ranking import own_places
from tgbot.screens.screen import led_by
from tgbot.screens.taps import Tap


async def show(visit: Visit, _: Tap) -> None:
    work, user = visit.work, visit.user
    if visit.group:
        await rankings.post_card(work, visit.group, visit.thread)
    elif not (match := await daily.todays_try(work, user)):
        for earlier in await games_of(work, user):
            if earlier.heading.day:
                visit.send(screens.still_open(visit.t, earlier))
        await daily.begin(work, user)
    elif match.game.status is Status.RUNNING:
        visit.send(replace(screens.card(visit.t, scene_for(visit, match)), retires=match.id))
    else:
        scene, result = scene_for(visit, match), await daily.result_of(work, match, user)
        shown = screens.result(visit.t, scene, result, is_nudged=bool(user.nudges_since))
        visit.send(led_by(visit.t, visit.t("daily.played"), shown))


async def come_by_card(visit: Visit, _: Tap) -> None:
    work, today = visit.work, day_of(visit.work.now)
    await rankings.come_by_card(work, visit)
    if await daily.finished_today(work, visit.user):
        ranking = await rankings.ranking_of(work, group_of(visit))
        tables = ranking.days.get(today, {}), ranking.months.get(solar_month(today), {})
        visit.answer.text = own_places(visit.own_t, visit.user.id, *tables)
        visit.answer.show_alert = True
    else:
        visit.answer.url = screens.link_to(work.bot_username)


async def set_nudge(visit: Visit, tap: Tap) -> None:
    wanted = Switch.decode(tap.detail).on
    nudges.set_nudge(visit.work, visit.user, wanted=wanted)
    is_under_a_result = bool(tap.game)
    (visit.send if is_under_a_result else visit.replace)(screens.nudge_setting(visit.t, on=wanted))
