"""A riddle in words and as a picture, and its solution step by step."""

from functools import partial

from tgbot.features.riddles.rules.riddle import Clue, Riddle
from tgbot.features.riddles.rules.solver import Cases, Step, Strike, solve
from tgbot.games.screens.notepad import runs
from tgbot.games.screens.sentences import answer_word, question_sentence
from tgbot.rules.code_set import members
from tgbot.rules.question import ONE_CARD, Subject
from tgbot.ui.language import Language, plain
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import lines


def title(t: Language, riddle: Riddle) -> str:
    return f"🧩 <b>{_name(t, riddle)}</b>"


def clue_line(t: Language, riddle: Riddle, at: int) -> str:
    clue = riddle.clues[at]
    answer = answer_word(t, clue.answer).replace(" ", "\N{NO-BREAK SPACE}")
    return f"{t.digits(at + 1)}. {_question(t, riddle, clue)} {answer}"


def clue_lines(t: Language, riddle: Riddle) -> str:
    return lines(*(clue_line(t, riddle, at) for at in range(len(riddle.clues))))


def picture(t: Language, riddle: Riddle, bot_username: str, *, revealed: bool) -> Picture:
    rows = (
        Row(t("picture.riddle"), riddle.code if revealed else (0, 0, 0)),
        *(Row(plain(_question(t, riddle, clue)), (), clue.answer) for clue in riddle.clues),
        Row(f"t.me/{bot_username}", ()),
    )
    return Picture(PictureKind.RIDDLE, t.code, _name(t, riddle), rows)


def solution(t: Language, riddle: Riddle) -> list[str]:
    """A paragraph for each step: its clue, quoted in full the first time, and what follows."""
    paragraphs, quoted = [t("solution.title")], set()
    for step in solve(riddle.fitting):
        again = t("solution.again", clue=step.clue + 1)
        clue = again if step.clue in quoted else clue_line(t, riddle, step.clue)
        quoted.add(step.clue)
        paragraphs.append(lines(clue, _conclusion(t, step)))
    return [*paragraphs, t("riddle.code", code=t.cards(riddle.code))]


def _name(t: Language, riddle: Riddle) -> str:
    return t("riddle.name", level=t(f"difficulty.{riddle.level.name.lower()}"))


def _question(t: Language, riddle: Riddle, clue: Clue) -> str:
    return question_sentence(t, clue.question, riddle.table)


def _conclusion(t: Language, step: Step) -> str:
    if isinstance(step, Strike):
        left = map(partial(_left, t), ONE_CARD, step.before, step.after)
        return t("solution.strike", left=t("notepad.and").join(left))
    unbroken = (t.cards(code).replace(" ", "\N{NO-BREAK SPACE}") for code in members(step.codes))
    codes = " ".join(f"({code})" for code in unbroken)
    if isinstance(step, Cases):
        return t("solution.cases", codes=codes)
    return t("solution.rejection", codes=codes)


def _left(t: Language, card: Subject, before: list[int], after: list[int]) -> str:
    """The numbers that a card can still be, in bold if this step changed them."""
    values = t("solution.or").join(runs(t, after))
    return f"{t(f'solution.card.{card}')} {values if before == after else f'<b>{values}</b>'}"
