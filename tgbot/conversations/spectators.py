"""A spectator's notepad and prediction."""

from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import scene_for
from tgbot.play import predictions
from tgbot.screens import spectator
from tgbot.screens.payloads import Winner
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match


def notepad(visit: Visit, match: Match) -> Screen:
    own = match.predictions.get(visit.user.id)
    return spectator.public_notepad(visit.t, scene_for(visit, match), own.winner if own else None)


async def offer_prediction(visit: Visit, tap: Tap) -> None:
    winner = Winner.decode(tap.detail).seat
    match = await predictions.open_to(visit.work, visit, tap.game, winner)
    visit.show(spectator.confirmation(visit.t, scene_for(visit, match), winner))


async def predict(visit: Visit, tap: Tap) -> None:
    match = await predictions.predict(visit.work, visit, tap.game, Winner.decode(tap.detail).seat)
    visit.replace(notepad(visit, match))
