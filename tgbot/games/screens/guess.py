"""The steps of the guess wizard."""

from dataclasses import replace
from enum import Enum, auto

from tgbot.games.screens import notepad, race, wizard
from tgbot.games.screens.scene import Scene
from tgbot.rules.cards import CARDS, CODE_LENGTH, to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, Style, button, lines, rows_of
from tgbot.ui.taps import Action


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
        keys = [
            button(
                t.digits(card), wizard.step_tap(scene, replace(draft, cards=(*draft.cards, card)))
            )
            for card in CARDS
        ]
        # Undo is there from the start, so that no key moves between two taps.
        keys.append(button(t("button.undo"), wizard.step_tap(scene, undone)))
        slots = [*map(t.digits, draft.cards), *"⬜" * (CODE_LENGTH - len(draft.cards))]
        prompt = lines(note, t("guess.keypad", player=player, cards=t.listing(slots)))
        back = GuessDraft() if len(scene.view.opponents) > 1 else None
        return wizard.step(t, scene, draft.target, prompt, rows_of(4, keys), back)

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
