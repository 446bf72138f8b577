"""/lesson, and the button that leaves it."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Step
from tgbot.features.lesson import service
from tgbot.features.lesson.service import drop_lesson
from tgbot.games.handlers.which_game import scene_for
from tgbot.games.screens.turn import hand
from tgbot.ui.taps import Tap


async def begin_lesson(context: UpdateContext, _: Tap) -> None:
    if untouched := await service.begin_lesson(context.work, context.user):
        context.send(hand(context.t, scene_for(context, untouched)))


async def skip(usual: Step, context: UpdateContext, tap: Tap) -> None:
    """On a page of the lesson, the button that shows the welcome also ends the lesson."""
    if tap.game and context.private:
        await drop_lesson(context.work, context.user)
    await usual(context, tap)
