"""Opening a game: a player's turn card, or a spectator's notepad."""

from dataclasses import replace

from tgbot.conversations import spectators, typed_value
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.screens.board import board
from tgbot.screens.taps import Action, Tap
from tgbot.screens.turn import turn_card


async def show(visit: Visit, tap: Tap) -> None:
    if not (match := await choose_match(visit, tap)):
        return
    scene, in_place = scene_for(visit, match), tap.action is Action.TURN
    await typed_value.stop_expecting(visit, closing=match.id if in_place else "")
    if not scene.view.is_running:
        (visit.show if in_place else visit.send)(board(visit.t, scene))
    elif scene.for_spectator:
        (visit.show if in_place else visit.send)(spectators.notepad(visit, match))
    elif in_place:
        # Never mind holds for every card of this move, not only the tapped one.
        card = turn_card(visit.t, scene, seen_before=True)
        visit.replace(replace(card, retires=match.id, must_be_seen=True))
    else:
        visit.send(turn_card(visit.t, scene))
