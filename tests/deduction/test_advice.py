"""What hints, the expert and the review make of the race."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from tests.kit.games import ask, free_game, idle, running_game
from tgbot.deduction.computer import easy, expert, medium
from tgbot.deduction.hint import hint
from tgbot.deduction.race import danger
from tgbot.deduction.review import review
from tgbot.rules.game import apply
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess, Played
from tgbot.rules.view import view_of

DUEL = ((11, 11, 11), (3, 6, 8))
THREE = ((4, 9, 11), (8, 9, 10), (3, 6, 8))
NARROWING = (ask(0, 2, "total", 17), ask(1, 2, "spread", 5), idle(2, 0))
"""Seat 2 is left with 3, 6, 8 or 4, 4, 9, for whoever has heard both answers."""


def test_the_hint_gambles_when_the_opponent_knows_my_code_and_not_before():
    safe, lost = (
        view_of(free_game(DUEL, ask(0, 1, "total", 17), reply), 0)
        for reply in (idle(1, 0), ask(1, 0, "total", 33))
    )
    assert isinstance(hint(safe)[0], Ask)
    assert isinstance(hint(lost), Guess)


def test_the_hint_asks_the_deciding_question_only_if_its_answer_is_late():
    public, late = (
        view_of(free_game(THREE, *NARROWING, idle(0, 1), idle(1, 0), idle(2, 0), answers=rule), 0)
        for rule in (Answers.PUBLIC, Answers.LATE)
    )
    deciding, _ = hint(late)
    assert deciding.target == 2
    assert (danger(public, deciding), danger(late, deciding)) == (1, 0)
    assert hint(public) == Guess(0, 2, THREE[2])


def test_with_late_answers_the_expert_gambles_on_a_code_that_another_is_about_to_name():
    settled = (*NARROWING, idle(0, 1))
    moves = [
        expert(
            view_of(free_game(THREE, *settled, last, idle(2, 0), answers=Answers.LATE), 0),
            Random(1),
        )
        for last in (idle(1, 0), ask(1, 2, "lowest", 3))
    ]
    assert (type(moves[0]), moves[0].target) == (Ask, 2)
    assert moves[1] == Guess(0, 2, THREE[2])


@pytest.mark.parametrize("asker", [0, 1])
def test_other_things_being_equal_the_expert_asks_back(asker):
    moves = [
        idle(0, 2 - asker),
        idle(1, 2 * asker),
    ]
    view = view_of(free_game(THREE, *moves, answers=Answers.LATE), 2)
    assert {expert(view, Random(seed)).target for seed in range(8)} == {asker}


@pytest.mark.parametrize("level", [easy, medium])
def test_computers_do_not_all_turn_on_the_starter(level):
    view = view_of(free_game(THREE, idle(0, 1), answers=Answers.LATE), 1)
    assert {level(view, Random(seed)).target for seed in range(8)} == {0, 2}
    assert hint(view)[0].target == 2


def test_the_review_marks_the_question_that_handed_over_the_win_and_does_not_praise_it():
    game = free_game(THREE, *NARROWING, ask(0, 2, "lowest", 3), Guess(1, 2, THREE[2]))
    findings = review(game, 0)
    assert findings.handed_over.move_number == 4
    assert 4 not in [q.move_number for q in (findings.best, findings.weakest) if q]
    assert not findings.flawless
    assert [review(game, seat).handed_over for seat in (1, 2)] == [None, None]


def test_a_late_answer_hands_over_the_win_when_it_comes_out():
    moves = (*NARROWING, ask(0, 2, "lowest", 3), idle(1, 0), idle(2, 0), idle(0, 1))
    findings = review(free_game(THREE, *moves, Guess(1, 2, THREE[2]), answers=Answers.LATE), 0)
    assert findings.handed_over.move_number == 4
    assert (findings.not_taken.move_number, findings.not_taken.chance) == (7, 1)


def test_nobody_handed_over_a_win_that_was_a_gamble():
    game = free_game(THREE, *NARROWING, idle(0, 1), Guess(1, 2, THREE[2]))
    assert review(game, 0).handed_over is None


def test_the_review_marks_a_last_chance_only_if_the_danger_could_be_seen():
    opening, ending = ask(0, 1, "total", 17), (ask(0, 1, "spread", 5), Guess(1, 0, DUEL[0]))
    warned, unwarned = (
        review(free_game(DUEL, opening, reply, *ending), 0).not_taken
        for reply in (ask(1, 0, "total", 33), idle(1, 0))
    )
    assert (warned.move_number, warned.guess.target) == (3, 1)
    assert (warned.was_due, unwarned.was_due) == (True, False)
    findings = review(free_game(DUEL, idle(0, 1), ask(1, 0, "total", 33), opening, ending[1]), 0)
    assert (findings.not_taken.move_number, findings.best) == (3, None)


@pytest.mark.parametrize("seed", range(30))
def test_no_question_gets_two_titles(seed):
    game = running_game(seed, most_moves=8)
    target = view_of(game, game.turn).opponents[0]
    won = apply(game, Guess(game.turn, target, game.deal.codes[target]))
    for seat in range(len(game.deal.codes)):
        findings = review(won, seat)
        ranked = [q for q in (findings.best, findings.weakest) if q]
        assert len({q.asked.question.claim(game.deal.table) for q in ranked}) == len(ranked)
        missed = findings.not_taken and findings.not_taken.was_due and findings.not_taken
        fatal = {each.move_number for each in (findings.handed_over, missed) if each}
        assert not fatal & {question.move_number for question in ranked}


def test_a_repeated_question_is_not_both_best_and_weakest():
    halving = ask(0, 1, "total", 21, "greater")
    findings = review(free_game(DUEL, halving, idle(1, 0), halving, Guess(1, 0, DUEL[0])), 0)
    assert (findings.best.move_number, findings.weakest) == (1, None)


@pytest.mark.parametrize(
    ("winners_first", "mine", "winners_second"),
    [
        (idle(1, 0), ask(0, 2, "middle", 6), ask(1, 2, "lowest", 3)),
        (ask(1, 2, "middle", 6), ask(0, 2, "lowest", 3), ask(1, 2, "spread", 5)),
    ],
    ids=["it needed their later question", "they were sure before it came out"],
)
def test_a_late_answer_that_did_not_decide_handed_over_nothing(winners_first, mine, winners_second):
    moves = (ask(0, 2, "total", 17), winners_first, idle(2, 0), mine, winners_second)
    moves += (idle(2, 0), idle(0, 1), Guess(1, 2, THREE[2]))
    game = free_game(THREE, *moves, answers=Answers.LATE)
    assert (review(game, 0).guesses[0][1], review(game, 0).handed_over) == (1, None)


def test_an_only_question_that_barely_narrowed_anything_is_not_praised():
    findings = review(free_game(DUEL, ask(0, 1, "total", 17), Guess(1, 0, DUEL[0])), 0)
    assert (findings.best, findings.weakest.move_number) == (None, 1)


def test_the_hint_aims_where_the_answers_on_their_way_leave_least():
    moves = (idle(0, 1), ask(1, 2, "total", 19, "greater"), idle(2, 0))
    question, weighed = hint(view_of(free_game(THREE, *moves, answers=Answers.LATE), 0))
    assert (question.target, weighed.bits > 0.99) == (2, True)


def test_the_hint_waits_and_asks_elsewhere_if_answers_on_their_way_will_settle_a_code():
    known = (Played(ask(0, 2, "total", 17), True), Played(ask(0, 2, "spread", 5), True))
    view = view_of(free_game(THREE, answers=Answers.LATE), 0)
    view = replace(view, history=(*known, Played(ask(1, 2, "lowest", 3))))
    with patch("tgbot.deduction.hint.danger", return_value=0.05):
        question, _ = hint(view)
    assert question.target == 1


def test_answers_on_their_way_make_waiting_worth_more_than_a_gamble():
    known = (Played(ask(0, 2, "total", 17), True), Played(ask(0, 2, "highest", 8), True))
    view = view_of(free_game(THREE, answers=Answers.LATE), 0)
    with patch("tgbot.deduction.hint.danger", return_value=0.45):
        alone, helped = (
            hint(replace(view, history=(*known, *coming)))
            for coming in ((), (Played(ask(1, 2, "middle", 5)),))
        )
    assert (type(alone), type(helped)) == (Guess, tuple)


@pytest.mark.parametrize("adviser", [easy, medium, lambda view, _: hint(view)[0]])
@pytest.mark.parametrize("seed", range(5))
def test_no_adviser_asks_again_what_a_late_answer_is_about_to_tell(adviser, seed):
    def choice_after(move):
        view = view_of(free_game(THREE, move, answers=Answers.LATE), 1)
        return adviser(replace(view, out=(0,)), Random(seed))

    favourite = choice_after(idle(0, 2))
    assert choice_after(replace(favourite, player=0)) != favourite


def test_the_review_does_not_praise_a_question_whose_answer_was_on_its_way():
    first, second = (ask(asker, 2, "total", 22, "greater") for asker in (0, 1))
    game = free_game(THREE, first, second, Guess(2, 0, THREE[0]), answers=Answers.LATE)
    assert review(game, 0).best.move_number == 1
    assert (review(game, 1).best, review(game, 1).weakest.move_number) == (None, 2)
