"""/board: a game's history."""

from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.play.access import host_of, running_here, visible_match
from tgbot.screens.board import board
from tgbot.screens.payloads import Page
from tgbot.screens.taps import Tap


async def show(visit: Visit, tap: Tap) -> None:
    if not tap.game and not await running_here(visit.work, visit):
        tap = tap._replace(game=host_of(visit).last_game)
    if match := await choose_match(visit, tap):
        visit.send(board(visit.t, scene_for(visit, match)))


async def turn_page(visit: Visit, tap: Tap) -> None:
    match = await visible_match(visit.work, visit, tap.game)
    visit.show(board(visit.t, scene_for(visit, match), Page.decode(tap.detail).number))
