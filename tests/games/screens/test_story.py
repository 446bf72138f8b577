import pytest

from tests.kit.games import ask, free_game, idle
from tests.kit.reading import INVISIBLE, last_text
from tests.kit.scenes import scene_of
from tgbot.games.screens.story import story
from tgbot.rules.moves import Guess, Resign
from tgbot.rules.player import Player
from tgbot.ui.language import language

CODES = ((11, 11, 11), (3, 6, 8))
TWO_LEFT = (ask(0, 1, "total", 17), idle(1, 0), ask(0, 1, "spread", 5), idle(1, 0))
"""Seat 0 is left with 3, 6, 8, which can be drawn in 144 ways, and 4, 4, 9, in 54."""
SURE = (*TWO_LEFT, ask(0, 1, "lowest", 3))
WIN = Guess(0, 1, CODES[1])


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ((*TWO_LEFT, WIN), "A gambled on a chance of 73%, and it came off!"),
        ((*TWO_LEFT, Guess(0, 1, (4, 4, 9))), "A gambled on a chance of 27%, and lost."),
        ((*SURE, ask(1, 0, "total", 33), WIN), "A won by one turn: B had found a code too."),
        ((*SURE, ask(1, 0, "total", 30, "greater"), WIN), "B still had 4 codes to choose from."),
        ((*SURE, Resign(1)), "A had found the code anyway."),
        ((*TWO_LEFT, Resign(1)), "A still had 2 codes to choose from."),
        ((Resign(1),), None),
    ],
)
def test_the_line_is_true_of_the_game(moves, line):
    game = free_game(CODES, *moves, table=(2, 5, 7, 10))
    told = story(language("en"), scene_of(game, None, players=(Player(1, "A"), Player(2, "B"))))
    assert (told and INVISIBLE.sub("", told).partition(" ")[2]) == line


async def test_a_first_win_after_a_run_of_losses_is_told_once(stage, sara, ali, group):
    told = []
    for loser in (ali, sara, sara, sara, ali, ali):
        await stage.game(2)
        await loser.says("/resign")
        await loser.taps("✅")
        told.append("سارا بعد از ۳ باخت پشت هم، بالاخره Ali رو برد" in last_text(group))
    assert told == [False] * 4 + [True, False]
