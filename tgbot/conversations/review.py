"""The review of a finished game."""

from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import scene_for
from tgbot.play.advice import review_for
from tgbot.screens.review import chart, verdict
from tgbot.screens.taps import Tap


async def show(visit: Visit, tap: Tap) -> None:
    findings = await review_for(visit.work, tap.game, visit.user.id)
    scene = scene_for(visit, await visit.work.match(tap.game))
    visit.send(chart(visit.t, scene, findings))
    visit.send(verdict(visit.t, scene, findings))
