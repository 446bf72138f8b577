"""What /start says, with or without a deep link."""

from dataclasses import replace

from tgbot.announcements.scenes import games_of
from tgbot.conversations.routing import Step
from tgbot.conversations.visit import Visit
from tgbot.play import beginnings, daily, people, welcomes
from tgbot.rules.daily import day_of
from tgbot.rules.refusal import Refusal
from tgbot.screens import inline, pages
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Action, Tap


async def show(visit: Visit, _: Tap) -> None:
    if visit.private:
        offer = people.offer_lesson(visit.work, visit.user)
        visit.send(await _private_welcome(visit, offer_lesson=offer))
        if visit.typed == inline.STARTED_FROM_INLINE:
            visit.send(inline.way_back(visit.t))
    elif visit.group and visit.typed == pages.ADDED_BY_LINK:
        await welcomes.added(visit.work, visit.group, welcomes.Sign.LINK, visit.thread)
    else:
        visit.send(pages.group_welcome(visit.t))


async def follow_link(visit: Visit, link: Tap, step: Step) -> None:
    """A newcomer is welcomed too, even by a link that leads nowhere."""
    user = visit.user
    # The daily code explains itself, and the welcome is about another game.
    if user.lesson_offered or user.games or user.last_game or link.action is Action.DAILY:
        await step(visit, link)
        return
    people.offer_lesson(visit.work, user)
    if link.action is not Action.LESSON:
        visit.send(pages.guest_welcome(visit.t))
    try:
        await step(visit, link)
    except Refusal as refusal:
        await visit.start_over()
        await show(visit, link)
        visit.refuse(refusal.reason)


async def skip_lesson(visit: Visit, tap: Tap) -> None:
    """From the welcome, or from a page of the lesson itself."""
    if tap.game:
        await beginnings.drop_lesson(visit.work, visit.user)
        visit.replace(replace(await _private_welcome(visit), must_be_seen=True))
    else:
        visit.show(await _private_welcome(visit))


async def _private_welcome(visit: Visit, *, offer_lesson: bool = False) -> Screen:
    work, user, today = visit.work, visit.user, day_of(visit.work.now)
    games = await games_of(work, user)
    return pages.private_welcome(
        visit.t,
        work.bot_username,
        offer_lesson=offer_lesson,
        waiting=next((g for g in games if g.view.is_my_turn and g.heading.day != today), None),
        offer_daily=not daily.is_done_for_today(work, user),
    )
