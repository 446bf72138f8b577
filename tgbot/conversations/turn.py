"""Opening a game's turn card."""

from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.screens.board import board
from tgbot.screens.taps import Action, Tap
from tgbot.screens.turn import turn_card


async def show(visit: Visit, tap: Tap) -> None:
    if match := await choose_match(visit, tap):
        scene = scene_for(visit, match)
        card = turn_card(visit.t, scene) if scene.view.is_running else board(visit.t, scene)
        (visit.show if tap.action is Action.TURN else visit.send)(card)
