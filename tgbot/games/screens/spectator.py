"""What a spectator is shown: the public notepad."""

from collections.abc import Sequence

from tgbot.games.screens import notepad
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import table_line, whose_turn
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Screen, button, lines, screen
from tgbot.ui.taps import Action


def public_notepad(
    t: Language, scene: Scene, notes: Sequence[str], rows: Sequence[list[Button]]
) -> Screen:
    """The spectator's page. `notes` and `rows` are the paragraphs and buttons that features add."""
    extras = [
        notepad.notepad_button(t, scene),
        button(t("button.board"), scene.tap(Action.BOARD)),
        button(t("button.refresh"), scene.tap(Action.TURN)),
    ]
    return screen(
        t,
        lines(scene.heading.title(t), t("spectator.watching"), table_line(t, scene)),
        lines(*(notepad.summary(t, scene, seat) for seat in scene.view.opponents)),
        lines(whose_turn(t, scene), *notes),
        keyboard=[*rows, extras],
        live=live_name(scene.heading.id),
    )


def live_name(game_id: str) -> str:
    return f"{game_id}-watch"
