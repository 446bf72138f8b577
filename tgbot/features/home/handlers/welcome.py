"""What /start says, with or without a deep link."""

from dataclasses import replace

from tgbot.chat import welcomes
from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Step
from tgbot.features.home import screens
from tgbot.features.home.documents import Newcomer
from tgbot.games.announcements.pages import WelcomePage
from tgbot.games.announcements.scenes import games_of
from tgbot.rules.refusal import Refusal
from tgbot.ui.screen import Screen
from tgbot.ui.taps import Tap, read_link


async def start(context: UpdateContext, tap: Tap) -> None:
    link = read_link(context.typed)
    if context.private and link and link.action in context.work.features.links:
        await follow_link(context, link, context.work.features.steps[link.action])
    else:
        await show(context, tap)


async def show(context: UpdateContext, _: Tap) -> None:
    if context.private:
        offer = _offer_lesson(context)
        context.send(await _private_welcome(context, offer_lesson=offer))
    elif context.group and context.typed == screens.ADDED_BY_LINK:
        await welcomes.added(context.work, context.group, welcomes.JoinSignal.LINK, context.thread)
    else:
        context.send(screens.group_welcome(context.t))


async def follow_link(context: UpdateContext, link: Tap, step: Step) -> None:
    """Run a deep link's action. A new user is also welcomed, even if the action is refused."""
    user = context.user
    # The daily code and riddles explain themselves, and the welcome is about another game.
    is_other = link.action in ("daily", "riddle", "answer", "solution")
    if Newcomer.of(user).lesson_offered or user.games or user.last_game or is_other:
        await step(context, link)
        return
    _offer_lesson(context)
    if link.action != "lesson":
        context.send(screens.guest_welcome(context.t))
    try:
        await step(context, link)
    except Refusal as refusal:
        await context.start_over()
        await show(context, link)
        context.refuse(refusal)


async def skip_lesson(context: UpdateContext, tap: Tap) -> None:
    """Handle the skip button, on the welcome or on the lesson's first page."""
    if tap.game:
        context.replace(replace(await _private_welcome(context), must_be_seen=True))
    else:
        context.show(await _private_welcome(context))


def _offer_lesson(context: UpdateContext) -> bool:
    """Record that the lesson has been offered. Returns True only the first time."""
    newcomer = Newcomer.of(context.user)
    is_first, newcomer.lesson_offered = not newcomer.lesson_offered, True
    context.work.store.put(context.user)
    return is_first


async def _private_welcome(context: UpdateContext, *, offer_lesson: bool = False) -> Screen:
    work, user = context.work, context.user
    await work.emit(page := WelcomePage(user, await games_of(work, user), done=set()))
    return screens.private_welcome(
        context.t,
        work.bot_username,
        offer_lesson=offer_lesson,
        waiting=next((scene for scene in page.games if scene.view.is_my_turn), None),
        offer_daily="daily" not in page.done,
    )
