"""/hand, and the group's button that shows a player their code in a pop-up."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import private_chat
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.handlers.which_game import choose_match, scene_for
from tgbot.games.screens.turn import hand, hand_popup
from tgbot.games.service.access import seat_in, visible_match
from tgbot.ui.taps import Tap


async def show(context: UpdateContext, tap: Tap) -> None:
    if match := await choose_match(context, tap):
        seat_in(match, context.user.id)
        context.send(hand(context.t, scene_for(context, match)))


async def peek(context: UpdateContext, tap: Tap) -> None:
    match = await visible_match(context.work, context, tap.game)
    seat_in(match, context.user.id)
    scene = scene_of(context.work, match, private_chat(context.user))  # Only they see a pop-up.
    context.answer.text = hand_popup(context.own_t, scene)
    context.answer.show_alert = True
