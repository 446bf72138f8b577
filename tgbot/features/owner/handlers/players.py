"""What any player can do here: /id, and 🚩 under a game with a stranger."""

from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.features.owner import screens
from tgbot.features.owner.service import reports
from tgbot.games.handlers import confirm_cards
from tgbot.ui.notices import notice
from tgbot.ui.screen import CONFIRM_CARD
from tgbot.ui.taps import Tap


async def show_id(context: UpdateContext, _: Tap) -> None:
    context.send(screens.ids(context.t, context.owner, context.chat.id))


async def offer_to_report(context: UpdateContext, tap: Tap) -> None:
    stranger = await reports.reportable(context.work, context, tap.game)
    card = screens.reporting(
        context.t, tap.game, stranger, context.user.id, has_owner=bool(context.work.owner_ids)
    )
    context.send(confirm_cards.awaiting(context, card))


async def report(context: UpdateContext, tap: Tap) -> None:
    await reports.report(context.work, context, tap.game)
    confirm_cards.answered(context)
    done = notice(context.t, context.t("report.done"), private=True)
    context.replace(replace(done, retires=CONFIRM_CARD))
