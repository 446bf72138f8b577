"""In a private chat, typing a command's name or a button's label runs it."""

from tgbot.chat.context import UpdateContext
from tgbot.features.home.handlers.command_names import named_by
from tgbot.games.handlers.cancel import dismiss_unfinished
from tgbot.games.service.access import load_match
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.taps import Action, Tap


async def obey(context: UpdateContext) -> bool:
    """Run the command or button that the text names. Returns whether it named one."""
    features = context.work.features
    is_text = context.private and not context.command
    if not (is_text and (named := named_by(context.typed, tuple(features.commands)))):
        return False
    tap, context.typed = named.tap, ""
    if tap is None:
        context.notify("typed.tap_it")
    elif tap.action is Action.DISMISS:
        if not await dismiss_unfinished(context):
            context.notify("notice.dismissed")
    elif tap.action in ("review", "rematch"):
        await _about_the_last_game(context, tap)
    else:
        await features.steps[tap.action](context, tap)
    return True


async def _about_the_last_game(context: UpdateContext, tap: Tap) -> None:
    if not context.user.last_game:
        raise Refusal(Reason.STILL_RUNNING if context.user.games else Reason.NO_GAME)
    last = await load_match(context.work, context.user.last_game)
    if tap.action == "rematch" and not last.traits.has_rematch:
        context.notify("typed.no_rematch")
    else:
        await context.run_step(tap.action, last.id)
