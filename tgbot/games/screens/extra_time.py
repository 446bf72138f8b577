"""Giving the player on turn more time."""

from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import deadline_line
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, Style, button, last_row, lines, screen
from tgbot.ui.taps import Action
from tgbot.ui.times import duration


def may_extend(scene: Scene) -> bool:
    view = scene.view
    is_opponent = view.seat is not None and not (view.is_out or view.is_my_turn)
    return is_opponent and scene.has_deadline and not (scene.was_extended or scene.is_paused)


def offer(t: Language, scene: Scene, *, unasked: bool = False) -> Screen:
    """The card to confirm giving time. It comes `unasked` when the turn is running out."""
    player, more = scene.name(t, scene.view.turn), duration(t, scene.options.turn_seconds)
    label = t("button.extend") if unasked else t("button.extend_confirm")
    exit_ = button(t("button.cancel"), scene.tap(Action.TURN))
    return screen(
        t,
        lines(
            t("extend.running_out", player=player) if unasked else None,
            t("extend.confirm", player=player, duration=more),
            deadline_line(t, scene),
            scene.heading.title(t),
        ),
        keyboard=[last_row(label, scene.tap(Action.EXTEND_CONFIRMED), Style.SUCCESS, exit_)],
        live=scene.heading.id,
    )


def given(t: Language, scene: Scene, by: int) -> str:
    more = duration(t, scene.options.turn_seconds)
    return t(
        "extend.given",
        giver=scene.name(t, by),
        player=scene.name(t, scene.view.turn),
        duration=more,
    )
