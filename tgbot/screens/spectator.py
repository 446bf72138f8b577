"""What a spectator is shown: the public notepad, and their own prediction."""

from tgbot.rules.predictions import OPEN_FOR_TURNS, are_open
from tgbot.screens import notepad
from tgbot.screens.language import Language
from tgbot.screens.payloads import Winner
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen, Style, button, last_row, lines, rows_of, screen
from tgbot.screens.sentences import table_line, whose_turn
from tgbot.screens.taps import Action


def public_notepad(t: Language, scene: Scene, predicted: int | None) -> Screen:
    view, choices = scene.view, []
    if predicted is not None:
        prediction = t("predict.made", player=scene.name(t, predicted))
    elif not (scene.rated and are_open(view)):
        prediction = t("refusal.predictions_closed", limit=OPEN_FOR_TURNS) if scene.rated else ""
    else:
        prediction = t("predict.who")
        choices = [
            button(
                t("button.predict", player=scene.name(t, seat)),
                scene.tap(Action.PREDICT).carrying(Winner(seat)),
            )
            for seat in view.opponents
        ]
    extras = [
        button(t("button.board"), scene.tap(Action.BOARD)),
        button(t("button.refresh"), scene.tap(Action.TURN)),
    ]
    return screen(
        t,
        lines(scene.heading.title(t), t("predict.watching"), table_line(t, scene)),
        *(notepad.page(t, scene, seat) for seat in view.opponents),
        whose_turn(t, scene),
        prediction,
        keyboard=[*rows_of(2, choices), extras],
        live=live_name(scene.heading.id),
    )


def confirmation(t: Language, scene: Scene, winner: int) -> Screen:
    confirmed = scene.tap(Action.PREDICT_CONFIRMED).carrying(Winner(winner))
    back = button(t("button.back"), scene.tap(Action.TURN))
    return screen(
        t,
        lines(scene.heading.title(t), t("predict.confirm", player=scene.name(t, winner))),
        keyboard=[last_row(t("button.predict_confirm"), confirmed, Style.SUCCESS, back)],
        live=f"{scene.heading.id}-predict",
    )


def live_name(game_id: str) -> str:
    return f"{game_id}-watch"
