"""The question wizard's value step: a grid of numbers."""

from collections.abc import Sequence
from dataclasses import replace

from tgbot.deduction.notepad import candidates, telling_values
from tgbot.games.screens import wizard
from tgbot.games.screens.scene import Scene
from tgbot.rules.drafts import QuestionDraft
from tgbot.rules.house_rules import Questions
from tgbot.rules.question import references
from tgbot.ui.language import Language
from tgbot.ui.screen import Keyboard, button, even_rows, lines
from tgbot.ui.taps import Action

NEAREST_VALUES = 4
WIDEST_ROW = 7


def first_values(t: Language, scene: Scene, draft: QuestionDraft) -> tuple[str, Keyboard]:
    """The first grid: the informative values; or, if the draft's is illegal, the nearest legal."""
    legal, wanted = _legal(scene), draft.value
    was_typed, draft = draft.stands_for is None, draft.without_value()
    if wanted is None:
        values = _telling(scene, draft)
        note = None if values else t("ask.nothing_to_learn")
    else:
        values = sorted(sorted(legal, key=lambda value: abs(value - wanted))[:NEAREST_VALUES])
        note = t("ask.no_such_number") if _is_free(scene) else t("ask.no_such_value", value=wanted)
        note = note if was_typed else t("ask.no_such_question")
    keyboard = _grid(t, scene, draft, values or legal)
    if 0 < len(values) < len(legal):
        keyboard.append(
            [button(t("button.more_values"), scene.tap(Action.ASK_MORE).carrying(draft))]
        )
    return lines(note, _prompt(t, scene, draft)), keyboard


def all_values(t: Language, scene: Scene, draft: QuestionDraft) -> tuple[str, Keyboard]:
    return _prompt(t, scene, draft), _grid(t, scene, draft, _legal(scene))


def _is_free(scene: Scene) -> bool:
    return scene.view.rules.questions is Questions.FREE


def _legal(scene: Scene) -> list[int]:
    return list(references(scene.view.table, scene.view.rules.questions))


def _telling(scene: Scene, draft: QuestionDraft) -> list[int]:
    assert draft.target is not None
    assert draft.subject is not None
    assert draft.relation is not None
    # With the notepad off, ignore the history, so that the grid does no deduction for the player.
    view = scene.view if scene.options.notepad else replace(scene.view, history=())
    codes = candidates(view, draft.target)
    return telling_values(codes, draft.subject, draft.relation, _legal(scene))


def _prompt(t: Language, scene: Scene, draft: QuestionDraft) -> str:
    if scene.ephemeral:  # Plain text typed in a group goes to its members, not to the bot.
        how = None if _is_free(scene) else t("ask.from_table")
    else:
        how = t("ask.tap_or_type") if _is_free(scene) else t("ask.made_from_table")
    return lines(t(f"ask.reference.{draft.relation}", subject=t(f"subject.{draft.subject}")), how)


def _grid(t: Language, scene: Scene, draft: QuestionDraft, values: Sequence[int]) -> Keyboard:
    draft = replace(draft, plain=_is_free(scene))
    keys = [button(t.digits(v), wizard.step_tap(scene, replace(draft, value=v))) for v in values]
    return even_rows(WIDEST_ROW, keys)
