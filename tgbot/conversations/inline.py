"""Inline mode: the bot's name typed in any chat, and a tap on a challenge card there."""

from telegram import Update
from telegram.ext import InlineQueryHandler

from tgbot.announcements.scenes import scene_of
from tgbot.conversations.routing import Handler, on_tap
from tgbot.conversations.visit import Visit
from tgbot.play import challenges, daily
from tgbot.rules.daily import SOLVER
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import daily as daily_screens
from tgbot.screens import inline
from tgbot.screens.payloads import ChallengeOffer
from tgbot.screens.taps import Action, Tap


async def offer(_: Update, visit: Visit) -> None:
    t, work, user = visit.t, visit.work, visit.user
    results = [await _daily_code(visit)]
    if user.reachable:
        card = inline.challenge(
            t, user.name, challenges.offer_by(work, user), work.default_turn_seconds
        )
        title, about = t("inline.challenge"), t("inline.about_challenge")
        results.insert(0, inline.article("challenge", title, about, card))
    else:
        visit.answer.start_button = t("inline.start_first")
    visit.answer.results = results


async def accept(visit: Visit, tap: Tap) -> None:
    query, work = visit.event.callback_query, visit.work
    assert query is not None
    assert query.inline_message_id is not None
    signed = ChallengeOffer.decode(tap.detail).offer
    game_id = await challenges.take(work, visit.user, signed, query.inline_message_id)
    if visit.user.reachable:
        visit.notify("notice.challenge_taken")
    else:
        visit.answer.url = Tap(Action.ACCEPT, game_id).link(work.bot_username)


async def accept_by_link(visit: Visit, tap: Tap) -> None:
    if not (visit.private and tap.game):
        raise Refusal(Reason.MALFORMED)
    await challenges.take_by_link(visit.work, visit.user, tap.game)


async def _daily_code(visit: Visit) -> inline.Article:
    t, work = visit.t, visit.work
    if not (match := await daily.finished_today(work, visit.user)):
        card = daily_screens.invitation(t, work.bot_username)
        return inline.article("daily", t("menu.daily"), t("inline.about_daily"), card)
    scene = scene_of(work, match, SOLVER)
    row = daily_screens.symbols(scene.view)
    return inline.article("result", t("inline.result"), row, daily_screens.shared(t, scene))


def handlers() -> list[Handler]:
    """All that an update from an unknown chat can reach."""
    return [InlineQueryHandler(offer), on_tap(Action.ACCEPT, accept)]
