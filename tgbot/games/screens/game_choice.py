"""Asking which game is meant when a command could apply to several, and a game's list button."""

from collections.abc import Sequence

from tgbot.games.screens.scene import Heading, Scene
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Screen, button, never_mind, screen
from tgbot.ui.taps import Action, ButtonAction, Tap


def which_game(
    t: Language, scenes: Sequence[Scene], action: ButtonAction, detail: str, asker: int
) -> Screen:
    return which_game_for(t, [(scene, scene.tap(action, detail)) for scene in scenes], asker)


def which_game_for(
    t: Language, taps: Sequence[tuple[Scene, Tap]], asker: int, card_of: str = ""
) -> Screen:
    """Ask which game is meant. In a group, `card_of` is the game whose typed-move card this is."""
    choices = ([game_button(t, scene, tap)] for scene, tap in taps)
    return screen(t, t("games.which"), keyboard=[*choices, [never_mind(t, asker, card_of)]])


def which_to_cancel(
    t: Language, games: Sequence[Heading], asker: int, more: Sequence[Button] = ()
) -> Screen:
    choices = [
        button(t("button.cancel_this", game=h.label(t)), Tap(Action.CANCEL, h.id)) for h in games
    ]
    keyboard = [*([choice] for choice in (*choices, *more)), [never_mind(t, asker)]]
    return screen(t, t("cancel.which"), keyboard=keyboard)


def game_button(t: Language, scene: Scene, tap: Tap) -> Button:
    others = (scene.name(t, s) for s in range(len(scene.players)) if s != scene.view.seat)
    mark = " 🔔" if scene.view.is_my_turn else " 👀" if scene.view.is_out else ""
    about = scene.screens.summary(t) or t.listing(others)
    return button(f"{scene.heading.label(t)}{mark} · {about}", tap)
