"""⏳: an opponent gives the player on turn more time."""

from tgbot.chat.context import UpdateContext
from tgbot.games.handlers.which_game import scene_for
from tgbot.games.screens import extra_time, turn
from tgbot.games.service import clock
from tgbot.games.service.access import visible_match
from tgbot.ui.screen import with_first_line
from tgbot.ui.taps import Tap


async def offer(context: UpdateContext, tap: Tap) -> None:
    match = await visible_match(context.work, context, tap.game)
    clock.check_may_extend(match, context.user.id, tap.turn)
    context.show(extra_time.offer(context.t, scene_for(context, match)))


async def confirm(context: UpdateContext, tap: Tap) -> None:
    match = await visible_match(context.work, context, tap.game)
    await clock.extend(context.work, match, context.user.id, tap.turn)
    t, scene = context.t, scene_for(context, match)
    context.replace(
        with_first_line(t, extra_time.given(t, scene, scene.mover), turn.turn_card(t, scene))
    )
