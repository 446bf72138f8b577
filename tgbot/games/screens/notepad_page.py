"""The whole notepad, behind 📒: one page for each opponent."""

from tgbot.games.screens import notepad, race, spectator
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import hand_and_table
from tgbot.ui.language import Language
from tgbot.ui.payloads import Page
from tgbot.ui.screen import MAX_PANEL, Screen, button, count_fitting, length_of, lines, screen
from tgbot.ui.taps import Action

_SPARE = 80
"""Characters kept free for the line that counts the answers left out."""


def notepad_page(t: Language, scene: Scene, target: int | None = None) -> Screen:
    view = scene.view
    if target is None or target not in view.opponents:
        target = view.opponents[0]
    top = t("notepad.title", player=scene.name(t, target))
    if scene.options.notepad:
        top = notepad.deductions(t, scene, target)
    bottom = lines(race.threats(t, scene), hand_and_table(t, scene), scene.heading.title(t))

    answers, room = notepad.answers(t, scene, target), MAX_PANEL - _SPARE - length_of(top + bottom)
    shown = answers[len(answers) - count_fitting(answers[::-1], room) :]
    earlier = len(answers) - len(shown)
    to_page = scene.tap(Action.NOTEPAD).carrying
    others = (seat for seat in view.opponents if seat != target)
    further = [button(t("button.board"), scene.tap(Action.BOARD))]
    if view.seat is not None and not view.is_out:
        further.append(button(t("button.resign"), scene.tap(Action.RESIGN)))
    return screen(
        t,
        top,
        lines(t("notepad.earlier", count=earlier) if earlier else None, *shown)
        or t("notepad.empty"),
        bottom,
        keyboard=[
            [button(f"📒 {scene.name(t, seat)}", to_page(Page(seat))) for seat in others],
            [*further, *scene.screens.player_row(t, scene)],
            [button(t("button.back"), scene.tap(Action.TURN))],
        ],
        live=spectator.live_name(scene.heading.id) if scene.for_spectator else scene.heading.id,
    )
