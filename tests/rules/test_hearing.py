from random import Random

import pytest

from tests.kit.games import ask, free_game, legal_move, new_game
from tgbot.rules.game import Status, apply, cancel
from tgbot.rules.hearing import revealed_by_last
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess, Miss, Resign
from tgbot.rules.view import view_of

CODES = ((4, 9, 11), (8, 9, 10), (3, 6, 8), (4, 6, 6))
ROUND = (ask(0, 1, "total", 27), Miss(1), Miss(2), ask(3, 1, "total", 5))


def late(*moves):
    return free_game(CODES, *moves, answers=Answers.LATE)


def hearers_of_first_answer(game):
    return [seat for seat in (None, 0, 1, 2, 3) if view_of(game, seat).history[0].result]


def test_a_late_answer_stays_with_asker_and_target_into_the_askers_next_turn():
    for made in range(1, len(ROUND) + 1):
        assert hearers_of_first_answer(late(*ROUND[:made])) == [0, 1]


@pytest.mark.parametrize(
    "moves",
    [
        (*ROUND, ask(0, 2, "lowest", 3)),
        (*ROUND, Miss(0)),
        (*ROUND, Guess(0, 2, (1, 2, 3))),
        (ROUND[0], Resign(0)),
        (ROUND[0], Guess(1, 2, CODES[2])),
    ],
    ids=["asks again", "misses", "guesses wrong", "resigns out of turn", "the game ends"],
)
def test_what_frees_a_late_answer(moves):
    assert hearers_of_first_answer(late(*moves)) == [None, 0, 1, 2, 3]


def test_cancelling_frees_it_and_the_target_going_out_does_not():
    assert hearers_of_first_answer(cancel(late(ROUND[0]))) == [None, 0, 1, 2, 3]
    assert hearers_of_first_answer(late(ROUND[0], Resign(1))) == [0, 1]


@pytest.mark.parametrize("seed", range(20))
def test_each_answer_comes_out_once_with_the_move_that_lets_the_group_hear_it(seed):
    random = Random(seed)
    game, told = new_game(random, answers=Answers.LATE), []
    while (game := apply(game, legal_move(game, random))).status is Status.RUNNING:
        told += revealed_by_last(1, game.history, Answers.LATE)
        heard = [
            at
            for at, (move, result) in enumerate(view_of(game).history[:-1])
            if isinstance(move, Ask) and result is not None
        ]
        assert sorted(told) == heard
