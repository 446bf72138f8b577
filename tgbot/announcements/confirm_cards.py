"""A confirm card loses its buttons once what it says no longer holds."""

from collections.abc import Iterable
from dataclasses import replace

from tgbot.announcements.destinations import audience_of, private_chat, remove_buttons
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.player import Player
from tgbot.screens.confirmations import LIVE_NAME, resignation_name


async def game_over(work: Work, event: events.Ended) -> None:
    match = event.match
    await _retire(work, match.id, match.players)
    for group in (await audience_of(work, match)).groups if match.resign_offered else ():
        remove_buttons(work, replace(group, game=""), resignation_name(match.id))


async def move(work: Work, event: events.Moved) -> None:
    """After a player's own move or missed turn, resigning may cost more, or be moot."""
    await _retire(work, event.match.id, [event.match.players[event.move.player]])


async def lobby_closed(work: Work, event: events.LobbyClosed) -> None:
    await _retire(work, event.opened.id, event.opened.lobby.players)


async def _retire(work: Work, game_id: str, players: Iterable[Player]) -> None:
    for user in await work.people_in(players):
        if user.asked_about == game_id:
            remove_buttons(work, private_chat(user.id, user.language), LIVE_NAME)
            user.asked_about = None
            work.store.put(user)
