"""The numbers that the question wizard offers."""

from collections.abc import Sequence
from dataclasses import replace

from tgbot.deduction.notepad import candidates, telling_values
from tgbot.games.screens import wizard
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import table_line
from tgbot.rules.cards import CARDS
from tgbot.rules.drafts import QuestionDraft
from tgbot.rules.house_rules import Questions
from tgbot.rules.question import COMPARISONS, Relation, references
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Keyboard, Style, button, even_rows, lines
from tgbot.ui.taps import Action

NEAREST_VALUES = 4
WIDEST_ROW = 7


def whole_questions(t: Language, scene: Scene, draft: QuestionDraft) -> Keyboard:
    """A button for each comparison whose answer is not yet known, unless they are too many."""
    drafts = [replace(draft, relation=relation) for relation in COMPARISONS]
    telling = [_telling(scene, each) for each in drafts]
    if max(map(len, telling)) > len(CARDS):
        return []
    keyboard = []
    for each, values in zip(drafts, telling, strict=True):
        keys = [_key(scene, t(f"button.{each.relation}", value=v), each, v) for v in values]
        keyboard += even_rows(6 if each.relation is Relation.EQUAL else 5, keys)
    return keyboard


def value_step(t: Language, scene: Scene, draft: QuestionDraft) -> tuple[str, Keyboard]:
    """Every legal value; or, if the draft's is illegal, the nearest ones."""
    legal, wanted = _legal(scene), draft.value
    was_typed, draft = draft.stands_for is None, draft.without_value()
    telling = _telling(scene, draft)
    if wanted is None:
        note = None if telling else t("ask.nothing_to_learn")
        return lines(note, _prompt(t, scene, draft)), _grid(t, scene, draft, legal, telling)
    nearest = sorted(sorted(legal, key=lambda value: abs(value - wanted))[:NEAREST_VALUES])
    note = t("ask.no_such_number") if _is_free(scene) else t("ask.no_such_value", value=wanted)
    more = button(t("button.more_values"), scene.tap(Action.ASK_MORE).carrying(draft))
    prompt = lines(note if was_typed else t("ask.no_such_question"), _prompt(t, scene, draft))
    return prompt, [*_grid(t, scene, draft, nearest, telling), [more]]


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
    assert draft.target is not None
    player, subject = scene.name(t, draft.target), t(f"subject.{draft.subject}")
    return lines(
        t(f"ask.reference.{draft.relation}", player=player, subject=subject),
        t("ask.blue_numbers") if _telling(scene, draft) else None,
        None if _is_free(scene) else f"{table_line(t, scene)} {t('ask.from_table')}",
    )


def _grid(
    t: Language, scene: Scene, draft: QuestionDraft, values: Sequence[int], telling: Sequence[int]
) -> Keyboard:
    keys = [
        _key(scene, t.digits(v), draft, v, Style.PRIMARY if v in telling else None) for v in values
    ]
    return even_rows(WIDEST_ROW, keys)


def _key(
    scene: Scene, label: str, draft: QuestionDraft, value: int, style: Style | None = None
) -> Button:
    draft = QuestionDraft(draft.target, draft.subject, draft.relation, value, _is_free(scene))
    return button(label, wizard.step_tap(scene, draft), style)
