"""Games against a computer without a lobby: at a chosen level, or as the lesson."""

from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import scene_for
from tgbot.play import beginnings
from tgbot.screens.pages import computers
from tgbot.screens.payloads import LevelChoice
from tgbot.screens.taps import Tap
from tgbot.screens.turn import hand


async def choose(visit: Visit, _: Tap) -> None:
    visit.send(computers(visit.t))


async def begin(visit: Visit, tap: Tap) -> None:
    await beginnings.begin_solo(visit.work, visit.user, LevelChoice.decode(tap.detail).level)


async def begin_lesson(visit: Visit, _: Tap) -> None:
    if untouched := await beginnings.begin_lesson(visit.work, visit.user):
        visit.send(hand(visit.t, scene_for(visit, untouched)))
