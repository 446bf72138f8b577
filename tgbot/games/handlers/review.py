"""The review of a finished game."""

from tgbot.chat.context import UpdateContext
from tgbot.games.handlers.which_game import scene_for
from tgbot.games.screens.review import chart, verdict
from tgbot.games.service.access import load_match
from tgbot.games.service.advice import review_for
from tgbot.ui.taps import Tap


async def show(context: UpdateContext, tap: Tap) -> None:
    findings = await review_for(context.work, tap.game, context.user.id)
    scene = scene_for(context, await load_match(context.work, tap.game))
    context.send(chart(context.t, scene, findings))
    context.send(verdict(context.t, scene, findings))
