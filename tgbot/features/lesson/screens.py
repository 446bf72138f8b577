"""The lesson's pages. They adapt to the game, even if the pupil leaves the script."""

from dataclasses import replace

from tgbot.deduction.hint import hint
from tgbot.deduction.notepad import candidates, known_answer, was_asked
from tgbot.features.lesson.buttons import LessonAction
from tgbot.features.lesson.rules import BY_A_CARD, BY_A_SUM, DEAL, SCRIPT
from tgbot.games.screens import notepad, race
from tgbot.games.screens.scene import ModeScreens, Scene
from tgbot.games.screens.sentences import cited_sum, last_move, question_sentence, table_line
from tgbot.games.screens.turn import hand_picture
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.player import Level
from tgbot.rules.view import View
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Keyboard, Screen, button, optional_button, screen
from tgbot.ui.taps import Action, Tap


class LessonScreens(ModeScreens):
    hand_leads_to_turn = True

    def summary(self, t: Language) -> str:
        return t("games.lesson")

    def hand(self, t: Language, scene: Scene) -> Screen | None:
        return first_page(t, scene) if is_guided(scene) and not scene.view.history else None

    def turn_card(self, t: Language, scene: Scene, *, seen_before: bool) -> Screen | None:
        return page(t, scene, explained=seen_before) if is_guided(scene) else None

    def instructions(self, t: Language, scene: Scene, *, in_brief: bool) -> str:
        return instructions(t, scene, in_brief=in_brief)

    def result_note(self, t: Language, scene: Scene) -> str:
        return t("lesson.done") if scene.view.winner == 0 else t("lesson.failed")

    def result_keyboard(self, t: Language, scene: Scene, looking_back: list[Button]) -> Keyboard:
        first_game = optional_button(t("button.first_game"), "solo", detail=Level.EASY)
        again = button(t("button.lesson_again"), Tap(LessonAction.LESSON))
        return [first_game, [again], looking_back]


def is_guided(scene: Scene) -> bool:
    """Whether a lesson page replaces the turn card. A lesson with another deal has no pages."""
    view = scene.view
    return view.is_my_turn and (view.table, view.code) == (DEAL.table, DEAL.codes[0])


def first_page(t: Language, scene: Scene) -> Screen:
    text = t("lesson.cards", code=t.cards(DEAL.codes[0]))
    # Only this page has the skip button. On later ones it would sit where a wizard's ✅ or
    # "back" just was, and a second tap could hit it.
    skip = optional_button(t("button.leave_lesson"), "skip", scene.heading.id)
    return screen(t, text, keyboard=[[_next(t, scene)], skip], picture=hand_picture(t, scene))


def page(t: Language, scene: Scene, *, explained: bool) -> Screen:
    """The pupil's next task. Unless `explained`, a page about the last move may come first."""
    view, task = scene.view, _task(scene)
    if isinstance(task, Guess):
        if not explained:
            paragraphs = last_move(t, scene), race.threats(t, scene), t("lesson.race")
            return _page(t, scene, _next(t, scene), *paragraphs)
        guess = button(t("button.guess"), scene.tap(Action.GUESS))
        notes = notepad.deductions(t, scene, task.target)
        return _page(t, scene, guess, notes, instructions(t, scene))

    own = [at for at, (move, _) in enumerate(view.history) if move.player == view.seat]
    if task == BY_A_SUM and not explained and _is_open(BY_A_CARD, view, moves=own[-1]):
        before, after = (_codes_left(each) for each in (replace(view, history=()), view))
        coach = t("lesson.notepad", before=before, after=after)
        notes = notepad.deductions(t, scene, task.target)
        return _page(t, scene, _next(t, scene), notes, coach)
    ask = button(t("button.ask"), scene.tap(Action.ASK))
    strayed = own and isinstance(last := view.history[own[-1]].move, Ask) and last not in SCRIPT
    paragraphs = (
        t("lesson.off_script") if strayed else None,
        table_line(t, scene),
        instructions(t, scene),
    )
    return _page(t, scene, ask, *paragraphs)


def instructions(t: Language, scene: Scene, *, in_brief: bool = False) -> str:
    task, table = _task(scene), scene.view.table
    if isinstance(task, Guess):
        code = t.cards(task.code)
        return t("lesson.enter", code=code) if in_brief else t("lesson.guess", code=code)
    question, value = question_sentence(t, task.question, table), task.question.claim(table).value
    if in_brief:
        return t("lesson.build", question=question)
    if not is_guided(scene):
        return t("lesson.ask", count=_codes_left(scene.view), question=question)
    if cards := cited_sum(t, task.question, table):
        return t("lesson.sum", value=value, arithmetic=cards, question=question)
    return t("lesson.table_card", value=value, question=question)


def _task(scene: Scene) -> Ask | Guess:
    """The pupil's next move: the two scripted questions, which leave one code, and then the hint.

    The question with a sum is set even if its answer is known, since its page teaches sums.
    """
    if is_guided(scene) and _is_open(BY_A_CARD, scene.view):
        return BY_A_CARD
    if is_guided(scene) and not was_asked(scene.view, BY_A_SUM.target, BY_A_SUM.question):
        return BY_A_SUM
    advice = hint(scene.view)
    return advice if isinstance(advice, Guess) else advice[0]


def _is_open(ask: Ask, view: View, moves: int | None = None) -> bool:
    """Whether the question's answer is unknown, now or after the first `moves` moves."""
    then = replace(view, history=view.history[:moves])
    return known_answer(then, ask.target, ask.question) is None


def _codes_left(view: View) -> int:
    return candidates(view, view.opponents[0]).bit_count()


def _page(t: Language, scene: Scene, choice: Button, *paragraphs: str | None) -> Screen:
    return screen(t, *paragraphs, keyboard=[[choice]], live=scene.heading.id)


def _next(t: Language, scene: Scene) -> Button:
    return button(t("button.next"), scene.tap(Action.TURN))
