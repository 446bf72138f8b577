"""Accuracy, luck and hints, against a plain count of the ways to draw each code."""

from collections import Counter
from itertools import combinations, product
from math import log2

import pytest

from tests.kit.games import ask, free_game, idle
from tgbot.deduction.accuracy import accuracy_of, judge
from tgbot.deduction.hint import hint
from tgbot.deduction.review import review
from tgbot.rules.cards import cards_left
from tgbot.rules.house_rules import Deck
from tgbot.rules.moves import Guess, Resign
from tgbot.rules.question import Claim, Relation, Subject
from tgbot.rules.view import view_of

CODES, TABLE = ((4, 9, 11), (3, 6, 8)), (2, 5, 7, 10)
DRAWS = Counter(combinations(sorted(cards_left(Deck.RISING, TABLE + CODES[0]).elements()), 3))


def chance_and_bits(claim):
    yes = sum(ways for code, ways in DRAWS.items() if claim.holds_for(code)) / DRAWS.total()
    return yes, sum(-p * log2(p) for p in (yes, 1 - yes) if p)


@pytest.fixture(scope="module")
def most_bits():
    return max(chance_and_bits(Claim(*c))[1] for c in product(Subject, Relation, range(34)))


@pytest.mark.parametrize(
    "move", [ask(0, 1, "middle", 6, "greater"), ask(0, 1, "total", 17), ask(0, 1, "any", 11)]
)
def test_accuracy_is_the_expected_share_of_the_best_and_luck_the_rest(move, most_bits):
    game = free_game(CODES, move, Resign(1), table=TABLE)
    (judged,) = judge(view_of(game), 0)
    yes, bits = chance_and_bits(move.question.claim(TABLE))
    taught = -log2(yes if game.history[0].result else 1 - yes)
    assert (judged.accuracy, judged.luck) == pytest.approx((bits / most_bits, taught - bits))


def test_the_hint_splits_the_odds_and_not_the_count(most_bits):
    advice, weighed = hint(view_of(free_game(CODES, table=TABLE), 0))
    expected = chance_and_bits(advice.question.claim(TABLE))
    assert (weighed.yes_chance, most_bits) == pytest.approx(expected)


def test_asking_when_sure_scores_nothing_and_a_skipped_move_does_not_count():
    moves = ask(0, 1, "total", 5, "greater"), ask(1, 0, "total", 24), ask(0, 1, "total", 33)
    ended = view_of(
        free_game(((4, 9, 11), (11, 11, 11)), *moves, idle(1, 0), idle(0, 1), Resign(1))
    )
    assert [accuracy_of(judge(ended, 0, skipped)) for skipped in ({1, 3}, {1, 3, 5})] == [0, None]


@pytest.mark.parametrize(("code", "would_win"), [((3, 6, 8), True), ((4, 4, 9), False)])
def test_the_review_says_whether_the_guess_not_taken_would_have_won(code, would_win):
    moves = ask(0, 1, "total", 17), idle(1, 0), ask(0, 1, "spread", 5), idle(1, 0), idle(0, 1)
    game = free_game((CODES[0], code), *moves, Guess(1, 0, CODES[0]), table=TABLE)
    missed = review(game, 0).not_taken
    assert (missed.move_number, missed.guess.code, missed.would_have_won) == (
        5,
        (3, 6, 8),
        would_win,
    )
