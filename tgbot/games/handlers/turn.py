"""Opening a game: a player's turn card, a spectator's page, or the whole notepad."""

from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.games.announcements.scenes import spectator_page
from tgbot.games.handlers import open_draft
from tgbot.games.handlers.which_game import choose_match, scene_for
from tgbot.games.screens.history import history_page
from tgbot.games.screens.notepad_page import notepad_page
from tgbot.games.screens.turn import turn_card
from tgbot.ui.payloads import Page
from tgbot.ui.taps import Action, Tap


async def show(context: UpdateContext, tap: Tap) -> None:
    if not (match := await choose_match(context, tap)):
        return
    scene, in_place = scene_for(context, match), tap.action is Action.TURN
    await open_draft.stop_expecting(context, closing=match.id if in_place else "")
    if not scene.view.is_running:
        (context.show if in_place else context.send)(history_page(context.t, scene))
    elif scene.for_spectator:
        (context.show if in_place else context.send)(
            await spectator_page(context.work, match, context.destination)
        )
    elif in_place:
        # "Never mind" must close every card of this move, not only the tapped one.
        card = turn_card(context.t, scene, seen_before=True)
        context.replace(replace(card, retires=match.id, must_be_seen=True))
    else:
        context.send(turn_card(context.t, scene))


async def show_notepad(context: UpdateContext, tap: Tap) -> None:
    if not (match := await choose_match(context, tap)):
        return
    scene = scene_for(context, match)
    target = Page.decode(tap.detail).number if tap.detail else None
    await open_draft.stop_expecting(context, closing=match.id)
    if scene.view.is_running:
        context.show(notepad_page(context.t, scene, target))
    else:
        context.show(history_page(context.t, scene))
