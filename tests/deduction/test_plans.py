from dataclasses import replace

import pytest

from tests.kit.games import ask, free_game
from tgbot.deduction.plans import new_plan, open_branches, why_dropped
from tgbot.rules.game import apply
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Guess
from tgbot.rules.plans import Drop, Slot
from tgbot.rules.view import view_of

CODES = [(3, 5, 9), (4, 7, 8), (6, 6, 10)]
QUESTION = ask(0, 1, "total", 20, "greater")


def naming_the_code(asker, target):
    places = zip(("lowest", "middle", "highest"), CODES[target], strict=True)
    return [ask(asker, target, subject, card) for subject, card in places]


def view_after(questions):
    """Seat 0's view once everyone has heard these questions, whoever's turn it was."""
    game = free_game(CODES, answers=Answers.PUBLIC)
    played = (apply(replace(game, turn=each.player), each).history[0] for each in questions)
    return view_of(replace(game, history=tuple(played)), 0)


@pytest.mark.parametrize(
    ("move", "since", "reason"),
    [
        (QUESTION, [ask(2, 1, "lowest", 2, "greater")], None),
        (QUESTION, [ask(2, 1, "total", 19)], Drop.ANSWER_KNOWN),
        (QUESTION, naming_the_code(1, 2), Drop.SURE_OF_A_CODE),
        (QUESTION, naming_the_code(1, 0), Drop.LAST_CHANCE),
        (Guess(0, 1, (4, 7, 9)), [ask(2, 1, "total", 19)], Drop.GUESS_REFUTED),
        (Guess(0, 1, (4, 7, 9)), naming_the_code(1, 0), None),
    ],
)
def test_what_was_heard_since_drops_a_plan_only_with_the_notepad(move, since, reason):
    plan = new_plan(view_after([]), move)
    assert why_dropped(view_after(since), plan, notepad=True) is reason
    assert why_dropped(view_after(since), plan, notepad=False) is None


def test_what_the_planner_already_knew_drops_nothing():
    view = view_after([ask(2, 1, "total", 19)])
    assert why_dropped(view, new_plan(view, QUESTION), notepad=True) is None


def test_an_answer_that_cannot_come_or_would_leave_one_code_has_no_branch():
    view = view_after(naming_the_code(2, 1)[:2])
    plan = new_plan(view, ask(0, 1, "highest", 8))
    assert open_branches(view, plan, notepad=True) == [Slot.IF_NO]
    assert open_branches(view, plan, notepad=False) == [Slot.IF_YES, Slot.IF_NO]
