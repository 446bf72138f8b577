"""Lists of games: a player's own, and the choice when a command could mean several."""

from collections.abc import Sequence

from tgbot.screens.language import Language
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Button, Screen, button, lines, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import duration

MAX_DETAILED = 8
"""Further games get a button only, which keeps twenty of them within one message."""


def my_games(t: Language, scenes: Sequence[Scene]) -> Screen:
    """The scenes come in order: those waiting on the player first."""
    if not scenes:
        new_game = button(t("menu.new"), Tap(Action.NEW_GAME))
        return screen(t, t("games.none"), keyboard=[[new_game]])
    return screen(
        t,
        t("games.title", count=len(scenes)),
        *(lines(scene.heading.title(t), _standing(t, scene)) for scene in scenes[:MAX_DETAILED]),
        keyboard=[[_choice(t, scene, Action.OPEN)] for scene in scenes],
    )


def which_game(t: Language, scenes: Sequence[Scene], action: Action, detail: str = "") -> Screen:
    return screen(t, t("games.which"), keyboard=[[_choice(t, s, action, detail)] for s in scenes])


def _standing(t: Language, scene: Scene) -> str:
    if scene.view.is_my_turn:
        return t("games.your_turn", left=duration(t, scene.deadline - scene.now))
    return t("line.turn", player=scene.name(t, scene.view.turn))


def _choice(t: Language, scene: Scene, action: Action, detail: str = "") -> Button:
    others = (scene.name(t, s) for s in range(len(scene.players)) if s != scene.view.seat)
    bell = " 🔔" if scene.view.is_my_turn else ""
    about = t("games.lesson") if scene.lesson else t.listing(others)
    return button(f"{scene.heading.label(t)}{bell} · {about}", scene.tap(action, detail))
