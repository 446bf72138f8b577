"""/daily, the button on a group's daily card, and the reminder settings."""

from dataclasses import replace

from tgbot.chat.access import group_of
from tgbot.chat.context import UpdateContext
from tgbot.features.daily.documents import DailyPlayer
from tgbot.features.daily.screens import cards
from tgbot.features.daily.screens.cards import DailyScreens
from tgbot.features.daily.screens.leaderboard import own_places
from tgbot.features.daily.screens.reminders import mornings_line, nudge_setting
from tgbot.features.daily.service import leaderboards, reminders, tries
from tgbot.games.announcements.scenes import games_of
from tgbot.games.handlers.which_game import scene_for
from tgbot.rules.game import Status
from tgbot.ui.payloads import Switch
from tgbot.ui.screen import with_first_line
from tgbot.ui.taps import Tap


async def show(context: UpdateContext, _: Tap) -> None:
    work, user = context.work, context.user
    if context.group:
        await leaderboards.post_card(work, context.group, context.thread)
    elif not (match := await tries.todays_try(work, user)):
        for earlier in await games_of(work, user):
            if isinstance(earlier.screens, DailyScreens):
                context.send(cards.still_open(context.t, earlier))
        await tries.begin(work, user)
    elif match.game.status is Status.RUNNING:
        context.send(replace(cards.card(context.t, scene_for(context, match)), retires=match.id))
    else:
        scene, result = scene_for(context, match), await tries.result_of(work, match, user)
        shown = cards.result(
            context.t, scene, result, is_nudged=bool(DailyPlayer.of(user).nudges_since)
        )
        context.send(with_first_line(context.t, context.t("daily.played"), shown))


async def come_by_card(context: UpdateContext, _: Tap) -> None:
    work = context.work
    await leaderboards.come_by_card(work, context)
    if await tries.finished_today(work, context.user):
        places = await leaderboards.places_of(work, group_of(context), context.user)
        context.answer.text = own_places(context.own_t, places)
        context.answer.show_alert = True
    else:
        context.answer.url = cards.link_to(work.bot_username)


async def set_nudge(context: UpdateContext, tap: Tap) -> None:
    wanted = Switch.decode(tap.detail).on
    reminders.set_nudge(context.work, context.user, wanted=wanted)
    is_under_a_result = bool(tap.game)
    (context.send if is_under_a_result else context.replace)(nudge_setting(context.t, on=wanted))


async def set_mornings(context: UpdateContext, tap: Tap) -> None:
    wanted = Switch.decode(tap.detail).on
    await reminders.set_mornings(context.work, context, wanted=wanted)
    context.say(mornings_line(context.own_t, on=wanted))
    await context.run_step("settings", detail="back")
