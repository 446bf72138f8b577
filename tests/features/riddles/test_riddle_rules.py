from dataclasses import replace

import pytest

from benchmarks.riddles import faults_of, seeded
from tgbot.features.riddles.rules.progress import Progress
from tgbot.features.riddles.rules.riddle import Difficulty
from tgbot.features.riddles.rules.solver import cases_in, solve
from tgbot.features.riddles.screens import cards
from tgbot.ui.language import language
from tgbot.ui.screen import MAX_PANEL, length_of
from tgbot.util.languages import LANGUAGES

RIDDLES = [seeded(seed) for seed in range(90)]


def test_each_has_one_solution_no_idle_clue_and_a_sound_explanation():
    assert [fault for riddle in RIDDLES for fault in faults_of(riddle)] == []


def test_the_check_notices_an_idle_clue():
    riddle = RIDDLES[0]
    assert "a clue is idle" in faults_of(replace(riddle, clues=(*riddle.clues, riddle.clues[0])))


def test_the_levels_are_in_order_and_the_clues_vary():
    for riddle in RIDDLES:
        steps = solve(riddle.fitting)
        level = 3 if cases_in(steps) else 2 if len(steps) > 4 else 1
        assert level == riddle.level
        assert len({clue.question.subject for clue in riddle.clues}) == len(riddle.clues)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_card_fits_a_caption_and_a_solution_a_panel(code):
    for riddle in RIDDLES:
        scene = cards.RiddleScene("abcdefghij", riddle, "BreakTheCodeBot", is_a_groups=True)
        assert cards.card(language(code), scene, 200).picture
        assert length_of(cards.solution(language(code), scene).text) <= MAX_PANEL


def test_the_level_rises_after_two_in_a_row_and_falls_after_a_failure():
    progress, levels = Progress(), []
    for solved in (False, True, True, True, False, True, True, True, True, True, True):
        progress = progress.after(progress.level, solved=solved)
        levels.append(progress.level)
    assert levels == [1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3]
    assert (progress.solved, progress.best_run) == (9, 6)
    assert progress.after(Difficulty.EASY, solved=False).level is Difficulty.HARD
