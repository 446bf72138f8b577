import pytest

from tests.kit.games import free_game, idle
from tgbot.rules.moves import Guess, Miss, Resign
from tgbot.rules.rating import left_out

CODES = ((4, 9, 11), (8, 9, 10), (3, 6, 8))
A, B, C = idle(0, 1), idle(1, 0), idle(2, 0)


@pytest.mark.parametrize(
    ("players", "moves", "charged", "seats"),
    [
        (2, [Resign(1)], [], (1,)),
        (2, [Resign(1)], [1], ()),
        (2, [A, Resign(0)], [], ()),
        (2, [A, B, A, Resign(1)], [], ()),
        (2, [A, Miss(1), A, Miss(1)], [], (1,)),
        (2, [A, B, A, Miss(1), A, Miss(1)], [], ()),
        (2, [Guess(0, 1, CODES[1])], [], ()),
        (3, [Resign(2), A, B, Resign(1)], [], (2,)),
        (3, [A, B, Guess(2, 0, (1, 2, 3)), A, B, Resign(1)], [], ()),
    ],
)
def test_only_a_free_exit_before_the_first_move_is_left_out(players, moves, charged, seats):
    game = free_game(CODES[:players], *moves)
    assert game.was_played_out
    assert left_out(game, charged) == seats
