"""What a screen is drawn from, without a bot or a store."""

from dataclasses import replace

from tests.kit.stage import MONDAY_MORNING
from tgbot.rules.clock import DAY, QuietHours
from tgbot.rules.lobby import Options
from tgbot.rules.player import Player
from tgbot.rules.view import view_of
from tgbot.screens.scene import Heading, Scene


def scene_of(game, seat, name="سارا", **changes):
    players = tuple(Player(10**12 + n, name) for n in range(len(game.deal.codes)))
    heading = Heading("abcdefghij", "penguin", name if seat is not None else "", "BreakTheCodeBot")
    deadline = MONDAY_MORNING + 2.3 * DAY
    scene = Scene(
        heading,
        players,
        view_of(game, seat),
        Options(game.deal.rules),
        False,
        False,
        deadline,
        QuietHours(),
        MONDAY_MORNING,
    )
    return replace(scene, **changes)
