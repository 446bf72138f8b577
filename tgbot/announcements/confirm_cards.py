"""A confirm card loses its buttons once what it says no longer holds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from tgbot.announcements.destinations import audience_of, private_chat, remove_buttons
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.player import Player
from tgbot.screens.confirmations import LIVE_NAME, resignation_name
from tgbot.store.documents import Match


async def game_over(work: Work, event: events.Ended) -> None:
    await _retire_in_game(work, event.match, range(len(event.match.players)))


async def move(work: Work, event: events.Moved) -> None:
    """After a player's own move or missed turn, resigning may cost more, or be moot."""
    await _retire_in_game(work, event.match, [event.move.player])


async def lobby_closed(work: Work, event: events.LobbyClosed) -> None:
    await _retire(work, event.opened.id, event.opened.lobby.players)


async def _retire_in_game(work: Work, match: Match, seats: Sequence[int]) -> None:
    await _retire(work, match.id, (match.players[seat] for seat in seats))
    if offered := [seat for seat in seats if seat in match.resign_cards]:
        match.resign_cards = [seat for seat in match.resign_cards if seat not in offered]
        work.store.put(match)
        for group, seat in product((await audience_of(work, match)).groups, offered):
            remove_buttons(work, replace(group, game=""), resignation_name(match.id, seat))


async def _retire(work: Work, game_id: str, players: Iterable[Player]) -> None:
    for user in await work.people_in(players):
        if user.asked_about == game_id:
            remove_buttons(work, private_chat(user.id, user.language), LIVE_NAME)
            user.asked_about = None
            work.store.put(user)
