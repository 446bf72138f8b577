"""Shared handling of the cards that ask for confirmation, such as before resigning."""

from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import NOTICE_SECONDS
from tgbot.games.announcements.group import remove_typed_move
from tgbot.games.announcements.scenes import heading_of
from tgbot.games.documents.match import Match
from tgbot.games.documents.stored_game import StoredGame
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui import notices
from tgbot.ui.payloads import Owner
from tgbot.ui.screen import CONFIRM_CARD, Screen, lines, screen
from tgbot.ui.taps import Tap, is_game_id


def awaiting(context: UpdateContext, card: Screen, about: str = "") -> Screen:
    """Prepare a card for sending. In private, /cancel will close it while its game lasts."""
    if not context.private:
        return card
    _note(context, about)
    return replace(card, live=CONFIRM_CARD, retires=CONFIRM_CARD)


def is_awaited(context: UpdateContext) -> bool:
    about = context.user.asked_about
    if about is None or not context.private:
        return False
    return about in context.user.games or not is_game_id(about)


def answered(context: UpdateContext) -> None:
    if context.private:
        _note(context, None)


def check_owner(context: UpdateContext, tap: Tap) -> None:
    if Owner.decode(tap.detail).user_id not in (0, context.user.id):
        raise Refusal(Reason.NOT_YOUR_BUTTON)


async def dismiss(context: UpdateContext, tap: Tap) -> None:
    check_owner(context, tap)
    if context.private:
        put_away(context)
    else:
        context.notify("notice.dismissed")
        context.remove_tapped()
        for match in await context.work.store.get_readable(Match, filter(None, [tap.game])):
            remove_typed_move(context.work, match, context.destination)


def put_away(context: UpdateContext) -> None:
    answered(context)
    notice = notices.notice(context.t, context.t("notice.dismissed"), private=context.private)
    context.replace(replace(notice, retires=CONFIRM_CARD))


def settle(context: UpdateContext, game: StoredGame, key: str) -> None:
    """Replace the confirm card with the outcome."""
    answered(context)
    title = heading_of(context.work, game, private=context.private).title(context.t)
    context.replace(
        screen(context.t, lines(title, context.t(key)), retires=CONFIRM_CARD), NOTICE_SECONDS
    )


def _note(context: UpdateContext, about: str | None) -> None:
    if context.user.asked_about != about:
        context.user.asked_about = about
        context.work.store.put(context.user)
