"""/games: a player's running games."""

from tgbot.announcements.scenes import games_of
from tgbot.conversations.visit import Visit
from tgbot.screens.game_list import my_games
from tgbot.screens.taps import Tap


async def show(visit: Visit, _: Tap) -> None:
    visit.send(my_games(visit.t, await games_of(visit.work, visit.user)))
