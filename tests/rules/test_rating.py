import pytest

from tests.kit.games import free_game, idle
from tgbot.rules.moves import Guess, Miss, Resign
from tgbot.rules.rating import was_cut_short

CODES = ((4, 9, 11), (8, 9, 10), (3, 6, 8))
A, B, C = idle(0, 1), idle(1, 0), idle(2, 0)


@pytest.mark.parametrize(
    ("players", "moves", "short"),
    [
        (2, [Resign(1)], True),
        (2, [A, B, A, Resign(1)], True),
        (2, [A, B, A, B, Resign(1)], False),
        (2, [A, Miss(1), A, Miss(1)], True),
        (2, [A, B, A, B, A, Miss(1), A, Miss(1)], False),
        (2, [Guess(0, 1, CODES[1])], False),
        (3, [A, B, C, A, B, Resign(2), Resign(1)], True),
        (3, [A, B, Guess(2, 0, (1, 2, 3)), A, B, Resign(1)], False),
    ],
)
def test_resigning_or_the_clock_cuts_a_game_short_before_everyone_has_moved_twice(
    players, moves, short
):
    game = free_game(CODES[:players], *moves)
    assert game.was_played_out
    assert was_cut_short(game) is short
