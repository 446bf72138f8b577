"""The steps of the question wizard."""

from dataclasses import replace
from enum import Enum, auto

from tgbot.deduction.hint import Cut, hint
from tgbot.deduction.notepad import known_answer, was_asked
from tgbot.rules.house_rules import Questions
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.question import (
    PLAIN_NUMBERS,
    Question,
    Relation,
    Subject,
    references,
    table_references,
)
from tgbot.rules.view import View
from tgbot.screens import wizard
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.guess import guess_screen
from tgbot.screens.language import RIGHT_TO_LEFT_MARK, Language
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Button, Keyboard, Screen, button, lines, rows_of
from tgbot.screens.sentences import answer_word, arithmetic, question_sentence
from tgbot.screens.taps import Action

NEAREST_VALUES = 4


class AskStep(Enum):
    OPPONENT = auto()
    SUBJECT = auto()
    RELATION = auto()
    REFERENCE = auto()
    CONFIRM = auto()


def ask_step(draft: QuestionDraft, view: View) -> AskStep:
    """The first thing the draft lacks."""
    if draft.target is None:
        return AskStep.OPPONENT
    if draft.subject is None:
        return AskStep.SUBJECT
    if draft.relation is None:
        return AskStep.RELATION
    return AskStep.CONFIRM if draft.question(view) else AskStep.REFERENCE


def ask_screen(t: Language, scene: Scene, draft: QuestionDraft, note: str = "") -> Screen:
    if draft.target is None:
        prompt = lines(note, t("ask.opponent"))
        return wizard.opponent_step(t, scene, prompt, lambda seat: replace(draft, target=seat))
    back: QuestionDraft | None
    if draft.subject is None:
        prompt = t("ask.subject", player=scene.name(t, draft.target))
        keyboard = _subjects(t, scene, draft)
        back = QuestionDraft() if len(scene.view.opponents) > 1 else None
    elif draft.relation is None:
        prompt = t("ask.relation", subject=t(f"subject.{draft.subject}"))
        choices = [_choice(scene, t(f"relation.{r}"), replace(draft, relation=r)) for r in Relation]
        keyboard = rows_of(2, choices)
        back = QuestionDraft(draft.target)
    elif question := draft.question(scene.view):
        prompt = _confirmation(t, scene, draft.target, question)
        keyboard = [
            [button(t("button.ask_confirm"), scene.tap(Action.ASK_CONFIRMED).carrying(draft))]
        ]
        back = replace(draft, value=None, plain=False)
    else:
        prompt, keyboard = _first_references(t, scene, draft)
        back = QuestionDraft(draft.target, draft.subject)
    return wizard.step(t, scene, draft.target, lines(note, prompt), keyboard, back)


def all_values_screen(t: Language, scene: Scene, draft: QuestionDraft) -> Screen:
    assert draft.target is not None
    if scene.view.rules.questions is Questions.FREE:
        numbers = [
            _choice(scene, t.digits(n), replace(draft, value=n, plain=True)) for n in PLAIN_NUMBERS
        ]
        keyboard = rows_of(7, numbers)
    else:
        keyboard = rows_of(
            2, [_value(t, scene, draft, v) for v in table_references(scene.view.table)]
        )
    return wizard.step(t, scene, draft.target, _reference_prompt(t, draft), keyboard, draft)


def hint_screen(t: Language, scene: Scene, advice: tuple[Ask, Cut] | Guess | None = None) -> Screen:
    advice = advice or hint(scene.view)
    if isinstance(advice, Guess):
        return guess_screen(t, scene, GuessDraft(advice.target, advice.code), t("hint.guess"))
    ask, cut = advice
    why = t("hint.ask", total=cut.total, yes=cut.if_yes, no=cut.if_no)
    return ask_screen(t, scene, QuestionDraft.of(ask.target, ask.question, scene.view), why)


def _choice(scene: Scene, label: str, draft: QuestionDraft) -> Button:
    return button(label, wizard.step_tap(scene, draft))


def _subjects(t: Language, scene: Scene, draft: QuestionDraft) -> Keyboard:
    choices = [_choice(scene, t(f"button.subject.{s}"), replace(draft, subject=s)) for s in Subject]
    return [choices[:3], *rows_of(2, choices[3:])]


def _value(t: Language, scene: Scene, draft: QuestionDraft, value: int) -> Button:
    table = scene.view.table
    reference = table_references(table).get(value)
    label = t.digits(value)
    if reference and len(reference.cited) > 1:
        label += f" = {arithmetic(t, reference, table, '+')}"
        # A sum has no letter to take its direction from, and would run against its neighbours.
        label += RIGHT_TO_LEFT_MARK * t.right_to_left
    elif draft.relation is Relation.PARITY:
        label = t("button.odd_like", card=value) if value % 2 else t("button.even_like", card=value)
    return _choice(scene, label, replace(draft, value=value, plain=reference is None))


def _reference_prompt(t: Language, draft: QuestionDraft) -> str:
    return t(f"ask.reference.{draft.relation}", subject=t(f"subject.{draft.subject}"))


def _first_references(t: Language, scene: Scene, draft: QuestionDraft) -> tuple[str, Keyboard]:
    """The table's single cards; or, for a value it cannot make, the nearest ones it can."""
    view, wanted = scene.view, draft.value
    draft = replace(draft, value=None, plain=False)
    prompt = _reference_prompt(t, draft)
    free = view.rules.questions is Questions.FREE
    label = t("button.any_number") if free else t("button.more_values")
    last_row = [button(label, scene.tap(Action.ASK_MORE).carrying(draft))]
    values, width = sorted(set(view.table)), 6

    if draft.relation is Relation.PARITY:
        width = 3
        if wanted is not None:
            prompt = lines(t("ask.no_such_parity"), prompt)
        if free:
            last_row = [
                _choice(scene, t("button.even"), replace(draft, value=0, plain=True)),
                _choice(scene, t("button.odd"), replace(draft, value=1, plain=True)),
            ]
    elif wanted is not None:
        legal = references(view.table, view.rules.questions)
        values, width = sorted(sorted(legal, key=lambda v: abs(v - wanted))[:NEAREST_VALUES]), 2
        prompt = lines(t("ask.no_such_value", value=wanted), prompt)
    return prompt, [*rows_of(width, [_value(t, scene, draft, v) for v in values]), last_row]


def _confirmation(t: Language, scene: Scene, target: int, question: Question) -> str:
    view = scene.view
    known = known_answer(view, target, question) if scene.options.notepad else None
    return lines(
        t(
            "ask.confirm",
            player=scene.name(t, target),
            question=question_sentence(t, question, view.table),
        ),
        t("ask.at_least_one") if question.subject in (Subject.ANY, Subject.PAIR) else None,
        t("ask.repeated") if was_asked(view, target, question) else None,
        None if known is None else t("ask.known", answer=answer_word(t, known)),
    )
