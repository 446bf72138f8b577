"""/board: a game's live board, or its history."""

from tgbot.announcements.removals import remove
from tgbot.conversations import confirm_cards
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.play import boards
from tgbot.play.access import host_of, running_here, watchable_match
from tgbot.screens.board import board
from tgbot.screens.payloads import Page
from tgbot.screens.taps import Action, Tap
from tgbot.store.queues import Removal


async def show(visit: Visit, tap: Tap) -> None:
    if not tap.game and not await running_here(visit.work, visit):
        tap = tap._replace(game=host_of(visit).last_game)
    if not visit.confidential:
        tap = tap._replace(action=Action.BOARD_DOWN)
    if not (match := await choose_match(visit, tap)):
        return
    if visit.confidential:
        visit.send(board(visit.t, scene_for(visit, match)))
    elif await boards.has_board(visit.work, match):
        await boards.bring_down(visit.work, match)
        confirm_cards.remove_tapped(visit)
    else:
        visit.replace(board(visit.t, scene_for(visit, match)))


async def turn_page(visit: Visit, tap: Tap) -> None:
    match = await watchable_match(visit.work, visit, tap.game)
    visit.show(board(visit.t, scene_for(visit, match), Page.decode(tap.detail).number))


async def remove_if_stray(visit: Visit, tap: Tap) -> None:
    """A send whose reply was lost leaves a copy of the board, and only a tap tells where it is."""
    match, board_at = await watchable_match(visit.work, visit, tap.game), visit.in_place
    is_behind = tap.turn != match.game.turn_number or not await boards.has_board(visit.work, match)
    if is_behind and board_at.edits and not visit.confidential:
        remove(visit.work, board_at, Removal(board_at.edits, match.id))
