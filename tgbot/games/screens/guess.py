"""The steps of the guess wizard."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from tgbot.games.screens import notepad, race, wizard
from tgbot.games.screens.scene import Scene
from tgbot.rules.cards import CARDS, CODE_LENGTH, to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.ui.language import Language
from tgbot.ui.screen import Keyboard, Screen, Style, button, lines, rows_of
from tgbot.ui.taps import Action, Tap


class GuessStep(Enum):
    OPPONENT = auto()
    KEYPAD = auto()
    CONFIRM = auto()


def guess_step(draft: GuessDraft) -> GuessStep:
    if draft.target is None:
        return GuessStep.OPPONENT
    return GuessStep.KEYPAD if len(draft.cards) < CODE_LENGTH else GuessStep.CONFIRM


def guess_screen(t: Language, scene: Scene, draft: GuessDraft, note: str = "") -> Screen:
    if draft.target is None:
        prompt = lines(note, t("guess.opponent"))
        return wizard.opponent_step(t, scene, prompt, lambda seat: replace(draft, target=seat))
    player = scene.name(t, draft.target)
    undone = replace(draft, cards=draft.cards[:-1])

    if guess_step(draft) is GuessStep.KEYPAD:
        keys = keypad(t, draft, partial(wizard.step_tap, scene))
        prompt = lines(note, t("guess.keypad", player=player, cards=entered(t, draft)))
        back = GuessDraft() if len(scene.view.opponents) > 1 else None
        return wizard.step(t, scene, draft.target, prompt, keys, back)

    code = to_code(draft.cards)
    prompt = lines(
        note,
        t("guess.confirm", player=player, code=t.cards(code)),
        race.guess_odds(t, scene, draft.target, code),
        scene.text(t, "guess.warning"),
    )
    confirmed = scene.tap(Action.GUESS_CONFIRMED).carrying(draft)
    confirm = t("button.guess_confirm"), confirmed, Style.DANGER
    has_shortcut = code in notepad.few_codes(scene, draft.target, notepad.GUESS_SHORTCUTS)
    return wizard.step(
        t, scene, draft.target, prompt, [], None if has_shortcut else undone, confirm
    )


def keypad(t: Language, draft: GuessDraft, tap_for: Callable[[GuessDraft], Tap]) -> Keyboard:
    keys = [button(t.digits(c), tap_for(replace(draft, cards=(*draft.cards, c)))) for c in CARDS]
    # Undo is there from the start, so that no key moves between two taps.
    undo = button(t("button.undo"), tap_for(replace(draft, cards=draft.cards[:-1])))
    return rows_of(4, [*keys, undo])


def entered(t: Language, draft: GuessDraft) -> str:
    return t.listing([*map(t.digits, draft.cards), *"⬜" * (CODE_LENGTH - len(draft.cards))])
