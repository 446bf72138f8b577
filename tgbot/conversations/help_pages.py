"""/help, /rules and /privacy."""

from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.cards import Table
from tgbot.screens import pages
from tgbot.screens.taps import Tap


async def help_page(visit: Visit, _: Tap) -> None:
    bot = visit.work.bot_username if visit.private and visit.bot.supports_inline_queries else ""
    tables = await _tables(visit)
    visit.send(pages.help_page(visit.t, private=visit.private, tables=tables, bot_username=bot))


async def rules(visit: Visit, _: Tap) -> None:
    visit.send(pages.rules(visit.t, await _tables(visit)))


async def privacy(visit: Visit, _: Tap) -> None:
    visit.send(pages.privacy(visit.t, private=visit.private))


async def _tables(visit: Visit) -> list[Table]:
    """Those of the games running here, first the ones that wait for the reader."""
    matches = await running_here(visit.work, visit)
    matches.sort(key=lambda match: match.seat_of(visit.user.id) != match.game.turn)
    return [match.deal.table for match in matches]
