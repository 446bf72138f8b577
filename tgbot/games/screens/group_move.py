"""The one-line cards for a move typed in a group. They use only the public view."""

from dataclasses import replace

from tgbot.games.screens import news, typed
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.wizard import player_button, step_tap
from tgbot.rules.drafts import Draft, GuessDraft
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Screen, Style, button, last_row, never_mind, screen
from tgbot.ui.taps import Action, Tap


def card(t: Language, scene: Scene, draft: Draft) -> Screen:
    """The confirm card for a complete move, or the choice of opponent if it has no target."""
    if draft.target is None:
        return _whom(t, scene, draft)
    names = {"player": scene.name(t, scene.view.turn), "target": scene.name(t, draft.target)}
    if isinstance(draft, GuessDraft):
        text = t("group_move.guess", code=typed.in_words(t, scene, draft), **names)
        label, action, style = t("button.guess_confirm"), Action.GUESS_CONFIRMED, Style.DANGER
    else:
        text = t("group_move.ask", question=typed.in_words(t, scene, draft), **names)
        label, action, style = t("button.ask_confirm"), Action.ASK_CONFIRMED, Style.SUCCESS
    row = last_row(label, scene.tap(action).carrying(draft), style, _never_mind(t, scene))
    note = typed.rewording(t, draft)
    return _card(t, scene, f"{text} {note}" if note else text, [row])


def unfinished(t: Language, scene: Scene, draft: Draft, why: str) -> Screen:
    """The card for an incomplete move. Its 🕹 button opens the wizard with what was understood."""
    text = t("group_move.unfinished", player=scene.name(t, scene.view.turn), why=why)
    here = button(t("button.go_on"), step_tap(scene, draft), Style.PRIMARY)
    return _card(t, scene, text, [[here], [news.to_the_game(t, scene), _never_mind(t, scene)]])


def aim_tap(scene: Scene, draft: Draft) -> Tap:
    """The tap that leads to this draft's card."""
    aim = Action.AIM_GUESS if isinstance(draft, GuessDraft) else Action.AIM_QUESTION
    return scene.tap(aim).carrying(draft)


def _whom(t: Language, scene: Scene, draft: Draft) -> Screen:
    view, player, what = scene.view, scene.name(t, scene.view.turn), typed.in_words(t, scene, draft)
    if isinstance(draft, GuessDraft):
        text = t("group_move.guess_whom", player=player, code=what)
    else:
        text = t("group_move.ask_whom", player=player, question=what)
    choices = [
        player_button(t, scene, seat, aim_tap(scene, replace(draft, target=seat)))
        for seat in view.opponents
        if seat != view.turn
    ]
    return _card(t, scene, text, [choices, [_never_mind(t, scene)]])


def _card(t: Language, scene: Scene, text: str, keyboard: list[list[Button]]) -> Screen:
    return screen(t, f"{scene.heading.label(t)} · {text}", keyboard=keyboard)


def _never_mind(t: Language, scene: Scene) -> Button:
    return never_mind(t, scene.players[scene.view.turn].id, scene.heading.id)
