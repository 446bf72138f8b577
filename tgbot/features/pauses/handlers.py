"""/pause and /resume."""

from tgbot.chat.context import UpdateContext
from tgbot.features.pauses import service
from tgbot.ui.taps import Tap


async def pause(context: UpdateContext, _: Tap) -> None:
    await service.pause(context.work, context)


async def resume(context: UpdateContext, _: Tap) -> None:
    await service.resume(context.work, context)
