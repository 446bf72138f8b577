"""Opening a game's turn card."""

from tgbot.conversations import typed_value
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.screens.board import board
from tgbot.screens.taps import Action, Tap
from tgbot.screens.turn import turn_card


async def show(visit: Visit, tap: Tap) -> None:
    if match := await choose_match(visit, tap):
        await typed_value.expect_none(visit)
        scene = scene_for(visit, match)
        in_place = tap.action is Action.TURN
        if scene.view.is_running:
            card = turn_card(visit.t, scene, seen_before=in_place)
        else:
            card = board(visit.t, scene)
        (visit.show if in_place else visit.send)(card)
