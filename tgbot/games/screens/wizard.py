"""The parts that the question and guess wizards share."""

from collections.abc import Callable

from tgbot.games.screens import notepad
from tgbot.games.screens.scene import Scene
from tgbot.rules.drafts import Draft, GuessDraft
from tgbot.rules.plans import Slot
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Keyboard, Screen, Style, button, last_row, lines, screen
from tgbot.ui.taps import Action, Tap


def step_tap(scene: Scene, draft: Draft) -> Tap:
    return scene.tap(Action.GUESS if isinstance(draft, GuessDraft) else Action.ASK, draft.encode())


def target_gone(t: Language, scene: Scene, target: int) -> str:
    return t("turn.target_gone", player=scene.name(t, target))


def way_out(t: Language, scene: Scene, back: Draft | None) -> list[Button]:
    """The "Back" and "Never mind" buttons. From the first step, both lead to the turn card."""
    turn_card = scene.tap(Action.TURN)
    return [
        button(t("button.back"), step_tap(scene, back) if back else turn_card),
        button(t("button.cancel"), turn_card),
    ]


def step(
    t: Language,
    scene: Scene,
    target: int,
    prompt: str,
    keyboard: Keyboard,
    back: Draft | None,
    confirm: tuple[str, Tap, Style] | None = None,
) -> Screen:
    """One step, under what is known of the opponent, if there is something to choose.

    The game's name comes last, because on a phone a long message's top is out of sight.
    """
    exits = way_out(t, scene, back)
    if confirm and scene.slot is not Slot.NOW:
        confirm = t("button.plan_confirm"), *confirm[1:]
    return screen(
        t,
        notepad.summary(t, scene, target) if keyboard else None,
        scene.screens.instructions(t, scene, in_brief=True),
        lines(_when(t, scene), prompt, scene.heading.title(t)),
        keyboard=[*keyboard, last_row(*confirm, *exits) if confirm else exits],
        live=scene.heading.id,
    )


def player_button(t: Language, scene: Scene, seat: int, tap: Tap) -> Button:
    return button(("" if scene.players[seat].level else "👤 ") + scene.name(t, seat), tap)


def opponent_step(
    t: Language, scene: Scene, prompt: str, aimed_at: Callable[[int], Draft]
) -> Screen:
    opponents = scene.view.opponents
    choices = [[player_button(t, scene, s, step_tap(scene, aimed_at(s)))] for s in opponents]
    return screen(
        t,
        lines(*(notepad.summary(t, scene, target) for target in opponents)),
        lines(_when(t, scene), prompt, scene.heading.title(t)),
        keyboard=[*choices, way_out(t, scene, None)],
        live=scene.heading.id,
    )


def _when(t: Language, scene: Scene) -> str | None:
    if scene.slot is Slot.NOW:
        return None
    replaces = t("plan.replaces") if scene.plan and scene.slot is Slot.NEXT else None
    return lines(t(f"plan.when.{scene.slot.name.lower()}"), replaces)
