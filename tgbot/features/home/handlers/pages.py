"""/help, /rules and /privacy."""

from tgbot.chat.commands import Where
from tgbot.chat.context import UpdateContext
from tgbot.features.home import screens
from tgbot.games.service.access import running_here
from tgbot.rules.cards import Table
from tgbot.ui.taps import Tap


async def help_page(context: UpdateContext, _: Tap) -> None:
    bot = (
        context.work.bot_username if context.private and context.bot.supports_inline_queries else ""
    )
    here = Where.PRIVATE if context.private else Where.GROUP
    commands = (command.name for command in context.work.features.commands if here in command.help)
    tables = await _tables(context)
    context.send(
        screens.help_page(
            context.t, commands, private=context.private, tables=tables, bot_username=bot
        )
    )


async def rules(context: UpdateContext, _: Tap) -> None:
    context.send(screens.rules(context.t, await _tables(context)))


async def privacy(context: UpdateContext, _: Tap) -> None:
    context.send(screens.privacy(context.t, private=context.private))


async def _tables(context: UpdateContext) -> list[Table]:
    """The table cards of each game running here, first those where it is the user's turn."""
    matches = await running_here(context.work, context)
    matches.sort(key=lambda match: match.seat_of(context.user.id) != match.game.turn)
    return [match.deal.table for match in matches]
