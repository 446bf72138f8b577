"""/stats and /top."""

from tgbot.conversations.visit import Visit
from tgbot.play.access import group_of
from tgbot.play.ratings import scores_of
from tgbot.screens import scores
from tgbot.screens.payloads import PeriodChoice
from tgbot.screens.taps import Tap


async def stats(visit: Visit, _: Tap) -> None:
    visit.send(scores.stats(visit.t, visit.user.name, visit.user.stats))


async def top(visit: Visit, tap: Tap) -> None:
    tables = await scores_of(visit.work, group_of(visit))
    all_time = PeriodChoice.decode(tap.detail).all_time
    if all_time:
        table = scores.top(visit.t, tables.all_time.values(), None)
    else:
        table = scores.top(visit.t, tables.this_month.values(), tables.month)
    (visit.send if all_time is None else visit.show)(table)
