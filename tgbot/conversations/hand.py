"""/hand, and the group's button that shows a player their code in a pop-up."""

from tgbot.announcements.scenes import scene_of
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.play.access import seat_in, visible_match
from tgbot.screens.taps import Tap
from tgbot.screens.turn import hand, hand_popup


async def show(visit: Visit, tap: Tap) -> None:
    if match := await choose_match(visit, tap):
        seat_in(match, visit.user.id)
        visit.send(hand(visit.t, scene_for(visit, match)))


async def peek(visit: Visit, tap: Tap) -> None:
    match = await visible_match(visit.work, visit, tap.game)
    scene = scene_of(visit.work, match, seat_in(match, visit.user.id))
    visit.answer.text = hand_popup(visit.own_t, scene)
    visit.answer.show_alert = True
