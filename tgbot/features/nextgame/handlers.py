"""/nextgame, and its button."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.prompts import ask_to_come
from tgbot.features.nextgame import service
from tgbot.features.nextgame.screens import start_me_first
from tgbot.ui.screen import lines
from tgbot.ui.taps import Tap


async def wait(context: UpdateContext, tap: Tap) -> None:
    """Someone who has not started the bot is listed too, and is sent to start it."""
    if context.private and context.command == "start":
        context.notify("nextgame.started")
        return
    await service.wait(context.work, context)
    url = tap.link(context.work.bot_username)
    if context.user.reachable:
        is_open = context.group and context.group.lobbies
        t = context.own_t if context.tap else context.t
        context.say(lines(t("nextgame.noted"), t("nextgame.one_is_open") if is_open else None))
    elif context.tap:
        context.answer.url = url
    else:
        ask_to_come(context, start_me_first(context.t, url))
