"""/games: a player's running games, and the lobbies that they sit in."""

from tgbot.announcements.scenes import games_of, heading_of
from tgbot.conversations.visit import Visit
from tgbot.play.access import lobbies_here
from tgbot.screens.game_list import my_games
from tgbot.screens.taps import Tap


async def show(visit: Visit, _: Tap) -> None:
    work = visit.work
    lobbies = [heading_of(work, opened, private=True) for opened in await lobbies_here(work, visit)]
    visit.send(my_games(visit.t, await games_of(work, visit.user), lobbies))
