"""Inline mode: the bot's name typed in any chat, and a tap on a challenge card there."""

from telegram import Update
from telegram.ext import InlineQueryHandler

from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Handler, Step, on_tap
from tgbot.features.challenges import screens, service
from tgbot.features.challenges.buttons import ChallengeAction, ChallengeOffer
from tgbot.games.announcements.pages import InlineResults
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.screen import Article, article
from tgbot.ui.taps import Tap

STARTED_FROM_INLINE = "inline"
"""The /start payload of the button above the inline results."""


async def offer(_: Update, context: UpdateContext) -> None:
    t, work, user = context.t, context.work, context.user
    results: list[Article] = []
    if user.reachable:
        card = screens.challenge(
            t, user.name, service.offer_by(work, user), work.default_turn_seconds
        )
        title, about = t("inline.challenge"), t("inline.about_challenge")
        results.append(article("challenge", title, about, card))
    else:
        context.answer.start_button = {
            "text": t("inline.start_first"),
            "start_parameter": STARTED_FROM_INLINE,
        }
    await work.emit(InlineResults(t, user, results))
    context.answer.results = results


async def accept(context: UpdateContext, tap: Tap) -> None:
    query, work = context.incoming.callback_query, context.work
    assert query is not None
    assert query.inline_message_id is not None
    signed = ChallengeOffer.decode(tap.detail).offer
    game_id = await service.take(work, context.user, signed, query.inline_message_id)
    if context.user.reachable:
        context.notify("notice.challenge_taken")
    else:
        context.answer.url = Tap(ChallengeAction.ACCEPT, game_id).link(work.bot_username)


async def accept_by_link(context: UpdateContext, tap: Tap) -> None:
    if not (context.private and tap.game):
        raise Refusal(Reason.MALFORMED)
    await service.take_by_link(context.work, context.user, tap.game)


async def start(usual: Step, context: UpdateContext, tap: Tap) -> None:
    """Extend /start: a user who came from inline mode gets a button to go back and challenge."""
    await usual(context, tap)
    if context.private and context.typed == STARTED_FROM_INLINE:
        context.send(screens.way_back(context.t))


def handlers() -> list[Handler]:
    """The only handlers for inline-mode updates, which come from chats unknown to the bot."""
    return [InlineQueryHandler(offer), on_tap(ChallengeAction.ACCEPT, accept)]
