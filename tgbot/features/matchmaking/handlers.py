"""/play, and the bot-wide table."""

from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Step
from tgbot.features.matchmaking import screens
from tgbot.features.matchmaking.buttons import PaceChoice
from tgbot.features.matchmaking.documents import RatedPlayer
from tgbot.features.matchmaking.service import ratings, search
from tgbot.ui.payloads import Switch
from tgbot.ui.taps import Tap


async def show(context: UpdateContext, _: Tap) -> None:
    pace = await search.pace_awaited(context.work, context.user)
    context.send(screens.waiting(context.t, pace) if pace else screens.choice(context.t))


async def seek(context: UpdateContext, tap: Tap) -> None:
    pace = PaceChoice.decode(tap.detail).pace
    await search.seek(context.work, context.user, pace)
    if await search.pace_awaited(context.work, context.user):
        context.replace(replace(screens.waiting(context.t, pace), must_be_seen=True))
    else:
        context.replace(screens.found(context.t))


async def stop(context: UpdateContext, _: Tap) -> None:
    if not await _stop_if_waiting(context):
        context.notify("notice.not_seeking")


async def stop_first(usual: Step, context: UpdateContext, tap: Tap) -> None:
    """Make /cancel and /leave stop a search for an opponent, ahead of any game or lobby."""
    if tap.game or not await _stop_if_waiting(context):
        await usual(context, tap)


async def top(usual: Step, context: UpdateContext, tap: Tap) -> None:
    """In private, /top means the bot-wide table."""
    is_bare = context.private and not (tap.game or tap.detail)
    await (show_ratings if is_bare else usual)(context, tap)


async def _stop_if_waiting(context: UpdateContext) -> bool:
    if was_waiting := context.private and await search.stop_seeking(context.work, context.user):
        context.replace(replace(screens.given_up(context.t, has_lapsed=False), must_be_seen=True))
    return was_waiting


async def show_ratings(context: UpdateContext, tap: Tap) -> None:
    work, user = context.work, context.user
    if tap.detail:
        await ratings.set_shown(work, user, shown=Switch.decode(tap.detail).on)
    rows, own = await ratings.standings(work), RatedPlayer.of(user)
    to_go = None if user.id in rows else await ratings.opponents_to_go(work, user)
    table = screens.global_ratings(
        context.t, rows.values(), own.standing, to_go, shown=own.is_shown
    )
    (context.replace if tap.detail else context.send)(table)
