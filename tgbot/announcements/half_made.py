"""Closing a half-made move, wherever its player has a card for it."""

from dataclasses import replace

from tgbot.announcements import panels
from tgbot.announcements.destinations import group_chat, private_chat, send
from tgbot.announcements.group_play import remove_typed_move
from tgbot.announcements.scenes import scene_of
from tgbot.play.work import Work
from tgbot.screens.turn import turn_card
from tgbot.store.documents import Match


async def close(work: Work, match: Match, *, in_private: bool = True) -> None:
    """The group's card goes. The panel and the private cards turn back into the turn card."""
    seat = match.game.turn
    if match.venue:
        group = group_chat(work, await work.group(match.venue.chat), match.venue.thread)
        remove_typed_move(work, match, group)
    await panels.show(work, match, [seat])
    for user in await work.people_in([match.players[seat]]) if in_private else ():
        to = private_chat(user.id, user.language).in_place_of_retired()
        card = turn_card(to.t, scene_of(work, match, seat, user.own_zone), seen_before=True)
        if user.reachable:
            send(work, to, replace(card, retires=match.id))
