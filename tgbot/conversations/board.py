"""/board: a game's live board, or its history."""

from tgbot.announcements.removals import remove
from tgbot.conversations import tournament
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.play import boards
from tgbot.play.access import bring_here, host_of, is_in_sight, running_here, watchable_match
from tgbot.play.tournament_requests import at_hand
from tgbot.rules.game import Status
from tgbot.screens.board import board
from tgbot.screens.payloads import Page
from tgbot.screens.taps import Action, Tap
from tgbot.store.queues import Removal


async def show(visit: Visit, tap: Tap) -> None:
    if not tap.game and not await running_here(visit.work, visit):
        if await at_hand(visit.work, visit):
            await tournament.show(visit, tap)
            return
        tap = tap._replace(game=host_of(visit).last_game)
    if not visit.confidential:
        tap = tap._replace(action=Action.BOARD_DOWN)
    if not (match := await choose_match(visit, tap)):
        return
    if visit.confidential:
        visit.send(board(visit.t, scene_for(visit, match)))
    elif is_in_sight(visit, match.venue) and await boards.has_board(visit.work, match):
        bring_here(visit.work, visit, match, takes_part=match.seat_of(visit.user.id) is not None)
        await boards.bring_down(visit.work, match)
        visit.remove_tapped()
    else:
        visit.replace(board(visit.t, scene_for(visit, match)))


async def turn_page(visit: Visit, tap: Tap) -> None:
    match = await watchable_match(visit.work, visit, tap.game)
    visit.show(board(visit.t, scene_for(visit, match), Page.decode(tap.detail).number))


async def remove_if_stray(visit: Visit, tap: Tap) -> None:
    """A send whose reply was lost leaves a copy of the board, and only a tap tells where it is."""
    match, tapped = await watchable_match(visit.work, visit, tap.game), visit.in_place
    if visit.confidential or not tapped.edits:
        return
    if match.game.status is not Status.RUNNING:
        remove(visit.work, tapped, Removal(tapped.edits))
    elif tap.turn != match.game.turn_number:
        remove(visit.work, tapped, Removal(tapped.edits, card=match.id))
