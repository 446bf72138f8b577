"""/games: a player's running games, and the lobbies that they sit in."""

from tgbot.announcements.scenes import games_of, heading_of
from tgbot.conversations.visit import Visit
from tgbot.play.access import lobbies_here
from tgbot.play.matchmaking import pace_awaited
from tgbot.play.tournaments import open_for
from tgbot.screens.game_list import my_games
from tgbot.screens.taps import Action, Tap


async def show(visit: Visit, _: Tap) -> None:
    work = visit.work
    lobbies = [heading_of(work, opened, private=True) for opened in await lobbies_here(work, visit)]
    is_in = {
        Action.PLAY: await pace_awaited(work, visit.user),
        Action.TOURNAMENT: any(
            c.tournament.is_in(visit.user.id) for c in await open_for(work, visit.user)
        ),
    }
    others = [action for action, found in is_in.items() if found]
    visit.send(my_games(visit.t, await games_of(work, visit.user), lobbies, others))
