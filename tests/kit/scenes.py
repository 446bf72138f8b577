"""What a screen is drawn from, without a bot or a store."""

from dataclasses import replace

from tests.kit.stage import MONDAY_MORNING
from tgbot.features.lesson.documents import LessonMatch
from tgbot.features.lesson.screens import LessonScreens
from tgbot.features.lobbies.screens import OrdinaryScreens
from tgbot.games.documents.match import PrivateMatch
from tgbot.games.screens.scene import Heading, Scene
from tgbot.rules.clock import DAY, QuietHours
from tgbot.rules.options import Options
from tgbot.rules.player import Player
from tgbot.rules.view import view_of


def scene_of(game, seat, name="سارا", mode=PrivateMatch, screens=None, **changes):
    players = tuple(Player(10**12 + n, name) for n in range(len(game.deal.codes)))
    title, screens = name if seat is not None else "", screens or OrdinaryScreens()
    scene = Scene(
        heading=Heading("abcdefghij", "penguin", title, "BreakTheCodeBot", screens),
        players=players,
        view=view_of(game, seat),
        options=Options(game.deal.rules),
        traits=mode.mode_traits,
        deadline=MONDAY_MORNING + 2.3 * DAY,
        quiet=QuietHours(),
        now=MONDAY_MORNING,
    )
    return replace(scene, **changes)


def as_lesson(scene):
    heading = replace(scene.heading, screens=LessonScreens())
    return replace(scene, heading=heading, traits=LessonMatch.mode_traits)
