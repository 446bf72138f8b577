"""Closing an unfinished move, wherever its player has a card for it."""

from dataclasses import replace

from tgbot.chat.destinations import group_chat, private_chat, send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.announcements import panels
from tgbot.games.announcements.group import remove_typed_move
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.documents.match import Match
from tgbot.games.screens.turn import turn_card


async def close(work: UnitOfWork, match: Match, *, in_private: bool = True) -> None:
    """Delete the group's card, and turn the panel and private cards back into the turn card."""
    seat = match.game.turn
    if match.venue:
        group = group_chat(work, await work.group(match.venue.chat), match.venue.thread)
        remove_typed_move(work, match, group)
    await panels.show(work, match, [seat])
    for user in await work.people_in([match.players[seat]]) if in_private else ():
        to = private_chat(user).in_place_of_retired()
        card = turn_card(to.t, scene_of(work, match, to), seen_before=True)
        if user.reachable:
            send(work, to, replace(card, retires=match.id))
