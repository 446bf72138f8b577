"""The steps of the question wizard."""

from dataclasses import replace
from enum import Enum, auto

from tgbot.deduction.hint import Hint
from tgbot.deduction.notepad import candidates, earlier_answers, known_answer
from tgbot.deduction.race import coming_answers
from tgbot.games.screens import typed, values, wizard
from tgbot.games.screens.guess import guess_screen
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import (
    answer_word,
    cited_sum,
    percent,
    question_sentence,
    table_line,
)
from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.house_rules import Answers, Deck
from tgbot.rules.moves import Guess
from tgbot.rules.plans import Slot
from tgbot.rules.question import COMPARISONS, ONE_CARD, Question, Relation, Subject
from tgbot.rules.view import View
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Keyboard, Screen, Style, button, lines, rows_of
from tgbot.ui.taps import Action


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
    # Taking a hint is recorded, so its button is here and not on the turn card, where a second tap
    # from many other screens could land on it.
    has_hints = scene.traits.hints and scene.slot is Slot.NOW
    hints = [button(t("button.hint"), scene.tap(Action.HINT))] if has_hints else []
    if draft.target is None:
        prompt = lines(note, t("ask.opponent"))
        step = wizard.opponent_step(t, scene, prompt, lambda seat: replace(draft, target=seat))
        return replace(step, keyboard=[hints, *step.keyboard]) if hints else step
    back: QuestionDraft | None
    confirm, player = None, scene.name(t, draft.target)
    subject = t(f"subject.{draft.subject}") if draft.subject else ""
    if draft.subject is None:
        prompt = t("ask.subject", player=player)
        back = QuestionDraft() if len(scene.view.opponents) > 1 else None
        keyboard = [[] if back else hints, *_subjects(t, scene, draft)]
    elif draft.relation is None:
        prompt = lines(t("ask.relation", player=player, subject=subject), table_line(t, scene))
        keyboard = [
            *values.whole_questions(t, scene, draft),
            _parities(t, scene, draft),
            _comparisons(t, scene, draft),
        ]
        back = QuestionDraft(draft.target)
    elif question := draft.question(scene.view):
        prompt = lines(_confirmation(t, scene, draft.target, question), typed.rewording(t, draft))
        confirmed = scene.tap(Action.ASK_CONFIRMED).carrying(draft)
        keyboard, confirm = [], (t("button.ask_confirm"), confirmed, Style.SUCCESS)
        back = QuestionDraft(draft.target, draft.subject)
    elif draft.relation is Relation.PARITY:
        prompt = lines(
            None if draft.value is None else t("ask.no_such_parity"),
            t("ask.reference.parity", player=player, subject=subject),
        )
        keyboard = [_parities(t, scene, draft)]
        back = QuestionDraft(draft.target, draft.subject)
    else:
        prompt, keyboard = values.value_step(t, scene, draft)
        back = QuestionDraft(draft.target, draft.subject)
    return wizard.step(t, scene, draft.target, lines(note, prompt), keyboard, back, confirm)


def hint_screen(t: Language, scene: Scene, advice: Hint) -> Screen:
    is_watched = scene.heading.group_title or sum(p.is_user for p in scene.players) > 1
    seen = t("hint.seen") if is_watched else None
    if isinstance(advice, Guess):
        is_sure = candidates(scene.view, advice.target).bit_count() == 1
        why = lines(t("hint.guess") if is_sure else t("hint.gamble"), seen)
        return guess_screen(t, scene, GuessDraft(advice.target, advice.code), why)
    ask, weighed = advice
    question = ask.question
    is_a_range = question.subject in ONE_CARD and question.relation in (
        Relation.GREATER,
        Relation.LESS,
    )
    why = lines(
        t("hint.ask", chance=percent(t, weighed.yes_chance)),
        t("hint.ask_late") if coming_answers(scene.view, ask.target) else None,
        t("hint.high_cards") if is_a_range and scene.view.rules.deck is Deck.RISING else None,
        seen,
    )
    return ask_screen(t, scene, QuestionDraft.of(ask.target, question, scene.view), why)


def _choice(scene: Scene, label: str, draft: QuestionDraft) -> Button:
    return button(label, wizard.step_tap(scene, draft))


def _subjects(t: Language, scene: Scene, draft: QuestionDraft) -> Keyboard:
    choices = [_choice(scene, t(f"button.subject.{s}"), replace(draft, subject=s)) for s in Subject]
    return [choices[:3], *rows_of(2, choices[3:])]


def _comparisons(t: Language, scene: Scene, draft: QuestionDraft) -> list[Button]:
    return [
        _choice(scene, t(f"relation.{relation}"), replace(draft, relation=relation))
        for relation in COMPARISONS
    ]


def _parities(t: Language, scene: Scene, draft: QuestionDraft) -> list[Button]:
    """Buttons for "even" and "odd", each only if this table allows the question."""
    drafts = (
        QuestionDraft(draft.target, draft.subject, Relation.PARITY, n, plain=True) for n in (0, 1)
    )
    return [
        _choice(scene, label, each)
        for label, each in zip((t("button.even"), t("button.odd")), drafts, strict=True)
        if each.question(scene.view)
    ]


def _confirmation(t: Language, scene: Scene, target: int, question: Question) -> str:
    view = scene.view
    known = known_answer(view, target, question) if scene.options.notepad else None
    sentence = question_sentence(t, question, view.table)
    return lines(
        t("ask.confirm", player=scene.name(t, target), question=sentence),
        _origin(t, scene, question),
        t("ask.at_least_one") if _is_about_several(question) else None,
        _repetition(t, view, target, question),
        None if known is None else t("ask.known", answer=answer_word(t, known)),
    )


def _is_about_several(question: Question) -> bool:
    """Whether the question needs the "at least one" note. Asking for one exact card does not."""
    return question.subject is Subject.PAIR or (
        question.subject is Subject.ANY and question.relation is not Relation.EQUAL
    )


def _origin(t: Language, scene: Scene, question: Question) -> str | None:
    """A line on how the question's number is made from the table's cards."""
    if question.relation is Relation.PARITY or not question.reference.cited:
        return None
    value = question.reference.value(scene.view.table)
    if cards := cited_sum(t, question, scene.view.table):
        return t("ask.from_cards", arithmetic=cards, value=value)
    return t("ask.from_card", value=value)


def _repetition(t: Language, view: View, target: int, question: Question) -> str | None:
    heard = earlier_answers(view, target, question)
    if any(answer is not None for answer in heard):
        return t("ask.repeated")
    return t("ask.coming") if heard and view.rules.answers is Answers.LATE else None
