"""What a player has learned about an opponent's code."""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from tgbot.deduction.notepad import candidates, fitting_answers, possible_cards
from tgbot.deduction.odds import odds_for
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import question_sentence
from tgbot.rules.cards import CARDS, Code
from tgbot.rules.code_set import EVERY_CODE, CodeSet
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.question import ONE_CARD
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, button, lines
from tgbot.ui.taps import Action

LISTED = 12
"""Up to this many possible codes are listed."""
GUESS_SHORTCUTS = 6
"""With at most this many codes left, each has a button."""
_CODES_IN_A_LINE = 4
_LATEST_ANSWERS = {1: 3, 2: 3, 3: 2, 4: 2}
"""By the number of opponents: how many answers about each fit on a card."""
_MARGIN = "\u2006"
"""A narrow space on each side of a number. It lengthens the line through one that is struck out."""


def summary(t: Language, scene: Scene, target: int) -> str | None:
    """At most four lines, or None while nothing has been heard about the target."""
    view, player = scene.view, scene.name(t, target)
    if not scene.options.notepad:
        latest = answers(t, scene, target)[-_LATEST_ANSWERS[len(view.opponents)] :]
        return lines(t("notepad.title", player=player), *latest) if latest else None
    if fitting_answers(view.history, view.table, target) == EVERY_CODE:
        return None
    return deductions(t, scene, target, in_brief=True)


def deductions(t: Language, scene: Scene, target: int, *, in_brief: bool = False) -> str:
    """The count, the grid, and the codes if they are few. `in_brief`, they replace the grid."""
    codes, player = candidates(scene.view, target), scene.name(t, target)
    few = few_codes(scene, target, LISTED)
    if len(few) == 1:
        return t("notepad.solved", player=player, code=t.cards(few[0]))
    listed = [f"({t.cards(code)})" for code in few]
    title = t("notepad.remaining", player=player, count=codes.bit_count())
    return lines(
        f"{title}{t('notepad.likeliest_first')}" if few else title,
        None if few and in_brief else _grid(t, codes),
        *(" ".join(listed[at:][:_CODES_IN_A_LINE]) for at in range(0, len(few), _CODES_IN_A_LINE)),
    )


def notepad_button(t: Language, scene: Scene) -> Button:
    return button(t("button.notepad"), scene.tap(Action.NOTEPAD))


def few_codes(scene: Scene, target: int, most: int) -> list[Code]:
    """The target's possible codes, likeliest first. Empty if there are more, or no notepad."""
    codes = candidates(scene.view, target)
    if not scene.options.notepad or codes.bit_count() > most:
        return []
    return odds_for(scene.view).likeliest_first(codes)


def answers(t: Language, scene: Scene, target: int) -> list[str]:
    """One line for each question put to the target, however often asked, and each wrong guess."""
    noted: dict[object, str] = {}
    awaited: dict[object, str] = {}
    for move, result in scene.view.history:
        if isinstance(move, Ask) and move.target == target:
            question = question_sentence(t, move.question, scene.view.table)
            if result is not None:
                noted.pop(question, None)  # Asked again, it counts as recent.
            if result:
                noted[question] = t("notepad.yes", question=question)
            elif result is not None:
                noted[question] = t("notepad.no", question=question)
            elif scene.view.rules.answers is Answers.LATE:
                awaited[question] = t("notepad.coming", question=question)
        elif isinstance(move, Guess) and move.target == target:
            noted[move.code] = t("notepad.wrong_guess", code=t.cards(move.code))
    return [*noted.values(), *(line for asked, line in awaited.items() if asked not in noted)]


def ruled_out(t: Language, scene: Scene, target: int) -> str | None:
    """The codes and the cards that the last answer ruled out."""
    if not scene.options.notepad:
        return None
    view = scene.view
    before, after = (
        candidates(each, target) for each in (replace(view, history=view.history[:-1]), view)
    )
    if before == after:
        return t("notepad.nothing_ruled_out")
    places = zip(ONE_CARD, possible_cards(before), possible_cards(after), strict=True)
    gone = (
        f"{t(f'notepad.place.{place}')} {t.listing(runs(t, sorted({*old} - {*new})))}"
        for place, old, new in places
        if old != new
    )
    cards = t("notepad.and").join(gone)
    count = (before ^ after).bit_count()
    return t("notepad.ruled_out", count=count, cards=cards and f" ({cards})")


@lru_cache(maxsize=1024)  # Each step of a wizard shows the same grid.
def _grid(t: Language, codes: CodeSet) -> str:
    """A row of 1 to 11 for each card, with what it cannot be struck out.

    The rows hold the same numbers in the same type, and their labels come last, so they line up
    in any font.
    """
    rows = []
    for place, possible in zip(ONE_CARD, possible_cards(codes), strict=True):
        row = ""
        for fits, run in groupby(CARDS, possible.__contains__):
            cells = "".join(f"{_MARGIN}{t.digits(card)}{_MARGIN}" for card in run)
            row += cells if fits else f"<s>{cells}</s>"
        rows.append(f"{row} {t(f'notepad.place.{place}')}")
    return lines(*rows)


def runs(t: Language, values: list[int]) -> list[str]:
    """Write 1, 2, 3, 4, 7 as "1 to 4" and "7"."""
    parts = []
    for _, pairs in groupby(enumerate(values), key=lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        if len(run) > 2:
            parts.append(t("notepad.run", first=run[0], last=run[-1]))
        else:
            parts.extend(map(t.digits, run))
    return parts
