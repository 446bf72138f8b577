"""/forgetme."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import remove_buttons
from tgbot.features.forgetting.screens import forgetting
from tgbot.features.forgetting.service import forget
from tgbot.games.handlers.confirm_cards import awaiting, check_owner
from tgbot.games.screens import votes
from tgbot.ui.language import DEFAULT_LANGUAGE
from tgbot.ui.screen import CONFIRM_CARD, screen
from tgbot.ui.taps import Tap


async def offer(context: UpdateContext, _: Tap) -> None:
    context.send(awaiting(context, forgetting(context.t, context.user.id)))


async def confirm(context: UpdateContext, tap: Tap) -> None:
    check_owner(context, tap)
    # The user will get no more messages about these games, so remove their buttons now.
    for name in (*context.user.games, *map(votes.live_name, context.user.games)):
        remove_buttons(context.work, context.destination, name)
    t = context.t
    await forget(context.work, context.user)
    context.work.store.note_forgetting(context.user.id)
    context.replace(screen(t, t("forget.done"), retires=CONFIRM_CARD, must_be_seen=True))
    context.user.language, context.menu_is_outdated = DEFAULT_LANGUAGE, True
