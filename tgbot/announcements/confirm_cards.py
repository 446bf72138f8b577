"""A private confirm card loses its buttons when the game or lobby that it is about has ended."""

from collections.abc import Iterable

from tgbot.announcements.destinations import private_chat, remove_buttons
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.player import Player
from tgbot.screens.confirmations import LIVE_NAME


async def game_over(work: Work, event: events.Ended) -> None:
    await _retire(work, event.match.id, event.match.players)


async def lobby_closed(work: Work, event: events.LobbyClosed) -> None:
    await _retire(work, event.opened.id, event.opened.lobby.players)


async def _retire(work: Work, game_id: str, players: Iterable[Player]) -> None:
    for user in await work.people_in(players):
        if user.asked_about == game_id:
            remove_buttons(work, private_chat(user.id, user.language), LIVE_NAME)
