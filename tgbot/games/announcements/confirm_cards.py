"""Removing a confirm card's buttons once what it says is no longer true."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from tgbot.chat.destinations import private_chat, remove_buttons
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements.audience import audience_of
from tgbot.games.documents.match import Match
from tgbot.games.screens.resignation import resignation_name
from tgbot.rules.player import Player
from tgbot.ui.screen import CONFIRM_CARD


async def game_over(work: UnitOfWork, event: events.GameEnded) -> None:
    await _retire_in_game(work, event.match, range(len(event.match.players)))


async def move(work: UnitOfWork, event: events.Moved) -> None:
    """Close the mover's confirm card: resigning may now cost more, or no longer be possible."""
    await _retire_in_game(work, event.match, [each.player for each in (event.move, *event.planned)])


async def _retire_in_game(work: UnitOfWork, match: Match, seats: Sequence[int]) -> None:
    await retire(work, match.id, (match.players[seat] for seat in seats))
    if offered := [seat for seat in seats if seat in match.display.resign_cards]:
        match.display.resign_cards = [
            seat for seat in match.display.resign_cards if seat not in offered
        ]
        work.store.put(match)
        for group, seat in product((await audience_of(work, match)).groups, offered):
            remove_buttons(work, replace(group, game=""), resignation_name(match.id, seat))


async def retire(work: UnitOfWork, game_id: str, players: Iterable[Player]) -> None:
    for user in await work.people_in(players):
        if user.asked_about == game_id:
            remove_buttons(work, private_chat(user), CONFIRM_CARD)
            user.asked_about = None
            work.store.put(user)
