"""/games: a player's running games, and the lobbies that they sit in."""

from itertools import chain

from tgbot.chat.context import UpdateContext
from tgbot.features.home.screens import my_games
from tgbot.games.announcements.pages import GamesPage
from tgbot.games.announcements.scenes import games_of, heading_of
from tgbot.games.service.access import lobbies_here
from tgbot.ui.taps import Tap


async def show(context: UpdateContext, _: Tap) -> None:
    work = context.work
    lobbies = [
        heading_of(work, opened, private=True) for opened in await lobbies_here(work, context)
    ]
    await work.emit(page := GamesPage(context.t, context.user))
    games, more = await games_of(work, context.user), list(chain(*page.rows))
    context.send(my_games(context.t, games, lobbies, page.notes, more))
