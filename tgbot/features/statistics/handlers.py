"""/stats."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.mentions import mentioned_in
from tgbot.features.statistics import screens
from tgbot.features.statistics.documents import Totals
from tgbot.features.statistics.service import records_of
from tgbot.games.announcements.pages import StatsPage
from tgbot.ui.taps import Tap


async def stats(context: UpdateContext, _: Tap) -> None:
    work, user = context.work, context.user
    group = None if context.confidential else context.group
    duels = await records_of(work, user, group, mentioned_in(context))
    await work.emit(page := StatsPage(context.t, user))  # Other features add their lines.
    context.send(screens.stats(context.t, user.name, Totals.of(user).stats, duels, page.notes))
