"""/board: a game's live board, or its history."""

from tgbot.chat.access import is_in_same_topic, profile_of_chat, venue_here
from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import remove
from tgbot.chat.routing import confidentially
from tgbot.games.handlers import turn
from tgbot.games.handlers.which_game import choose_match, scene_for
from tgbot.games.screens.history import history_page
from tgbot.games.service import boards
from tgbot.games.service.access import running_here, watchable_match
from tgbot.rules.game import Status
from tgbot.store.queues.messages import Removal
from tgbot.ui.payloads import Page
from tgbot.ui.taps import Action, Tap


async def show(context: UpdateContext, tap: Tap) -> None:
    if not tap.game and not await running_here(context.work, context):
        tap = tap._replace(game=profile_of_chat(context).last_game)
    if not context.confidential:
        tap = tap._replace(action=Action.BOARD_DOWN)
    if not (match := await choose_match(context, tap)):
        return
    if context.confidential:
        context.send(history_page(context.t, scene_for(context, match)))
    elif is_in_same_topic(context, match.venue) and await boards.has_board(context.work, match):
        if venue := venue_here(
            context, match.venue, takes_part=match.seat_of(context.user.id) is not None
        ):
            match.venue = venue
            context.work.store.put(match)
        await boards.repost(context.work, match)
        context.remove_tapped()
    else:
        context.replace(history_page(context.t, scene_for(context, match)))


async def turn_page(context: UpdateContext, tap: Tap) -> None:
    match = await watchable_match(context.work, context, tap.game)
    context.show(history_page(context.t, scene_for(context, match), Page.decode(tap.detail).number))


async def _remove_if_stray(context: UpdateContext, tap: Tap) -> None:
    """Delete the tapped board if it is a stray copy.

    A send whose response was lost leaves a duplicate, and only a tap reveals its message id.
    """
    match, tapped = await watchable_match(context.work, context, tap.game), context.in_place
    if context.confidential or not tapped.edits:
        return
    if match.game.status is not Status.RUNNING:
        remove(context.work, tapped, Removal(tapped.edits))
    elif tap.turn != match.game.turn_number:
        remove(context.work, tapped, Removal(tapped.edits, card=match.id))


async def play_here(context: UpdateContext, tap: Tap) -> None:
    """Handle the 🕹 button on a live board: open the game in the tapper's panel."""
    await _remove_if_stray(context, tap)
    await confidentially(turn.show)(context, tap)
