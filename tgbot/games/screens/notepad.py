"""What a player has learned about each opponent."""

from functools import lru_cache
from itertools import groupby

from tgbot.deduction.notepad import candidates, possible_cards
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import question_sentence
from tgbot.rules.code_set import CodeSet, members
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.ui.language import Language
from tgbot.ui.screen import lines

FEW_CODES = 8
ANSWERS_SHOWN = 21
"""Shared among the opponents, whose pages must fit in one message. The history has the rest."""


def page(t: Language, scene: Scene, target: int) -> str:
    title = t("notepad.title", player=scene.name(t, target))
    answers = _answers(t, scene, target)
    deductions = None
    if scene.options.notepad:
        deductions = _deductions(t, candidates(scene.view, target), in_brief=not answers)
    nothing = t("notepad.nothing_public") if scene.for_spectator else t("notepad.empty")
    return lines(title, answers or nothing, deductions)


def _answers(t: Language, scene: Scene, target: int) -> str:
    """One line for each question put to the target, however often asked, and each wrong guess."""
    noted: dict[object, str] = {}
    awaited: dict[object, str] = {}
    for move, result in scene.view.history:
        if isinstance(move, Ask) and move.target == target:
            question = question_sentence(t, move.question, scene.view.table)
            if result:
                noted[question] = t("notepad.yes", question=question)
            elif result is not None:
                noted[question] = t("notepad.no", question=question)
            elif scene.view.rules.answers is Answers.LATE:
                awaited[question] = t("notepad.coming", question=question)
        elif isinstance(move, Guess) and move.target == target:
            noted[move.code] = t("notepad.wrong_guess", code=t.cards(move.code))
    notes, room = list(noted.values()), ANSWERS_SHOWN // len(scene.view.opponents)
    if len(notes) > room:
        notes[:-room] = [t("notepad.earlier", count=len(notes) - room)]
    return lines(*notes, *(line for question, line in awaited.items() if question not in noted))


@lru_cache(maxsize=1024)  # Each step of a wizard shows the same page.
def _deductions(t: Language, codes: CodeSet, *, in_brief: bool) -> str:
    count = codes.bit_count()
    if in_brief:
        return t("notepad.remaining", count=count)
    if count == 1:
        return t("notepad.solved", code=t.cards(next(members(codes))))
    lowest, middle, highest = (_runs(t, values) for values in possible_cards(codes))
    listed = [f"▫️ {t.cards(code)}" for code in members(codes)] if count <= FEW_CODES else []
    return lines(
        t("notepad.possible", lowest=lowest, middle=middle, highest=highest),
        t("notepad.remaining", count=count),
        *listed,
    )


def _runs(t: Language, values: list[int]) -> str:
    """Write 1, 2, 3, 4, 7 as "1 to 4, 7"."""
    parts = []
    for _, pairs in groupby(enumerate(values), key=lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        if len(run) > 2:
            parts.append(t("notepad.run", first=run[0], last=run[-1]))
        else:
            parts.extend(map(t.digits, run))
    return t.listing(parts)
