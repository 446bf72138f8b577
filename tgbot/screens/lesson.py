"""The coach's words in the lesson. They follow the game, whatever the pupil does."""

from tgbot.deduction.hint import hint
from tgbot.rules.moves import Guess
from tgbot.screens.language import Language
from tgbot.screens.scene import Scene
from tgbot.screens.sentences import question_sentence


def instructions(t: Language, scene: Scene, *, in_brief: bool = False) -> str:
    advice = hint(scene.view)
    if isinstance(advice, Guess):
        code = t.cards(advice.code)
        return t("lesson.enter", code=code) if in_brief else t("lesson.guess", code=code)
    ask, cut = advice
    question = question_sentence(t, ask.question, scene.view.table)
    if in_brief:
        return t("lesson.build", question=question)
    return t("lesson.ask", count=cut.total, question=question)
