from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.games import legal_move, new_game
from tgbot.rules.cards import cards_left
from tgbot.rules.code_set import CODES
from tgbot.rules.deal import Deal, deal, is_solvable
from tgbot.rules.game import Game, Status, apply, replay
from tgbot.rules.house_rules import Deck, HouseRules
from tgbot.rules.moves import Ask, Guess, Miss, Resign
from tgbot.rules.player import Player
from tgbot.rules.question import Claim, Question, Reference, Relation, Subject, table_references
from tgbot.rules.record import game_record
from tgbot.rules.refusal import Refusal

TWO = Deal(HouseRules(), (7, 3, 11, 9), ((2, 9, 9), (5, 8, 11)))
THREE = Deal(HouseRules(), (7, 3, 11, 9, 4), (*TWO.codes, (6, 6, 10)))
QUESTION = Question(Subject.MIDDLE, Relation.GREATER, Reference((2,), (1,)))

seats, positions = st.integers(-1, 4), st.lists(st.integers(-1, 6), max_size=3).map(tuple)
any_reference = st.builds(Reference, positions, positions, st.none() | st.integers(-1, 40))
any_question = st.builds(
    Question, st.sampled_from(Subject), st.sampled_from(Relation), any_reference
)
any_move = st.one_of(
    st.none(),  # Stands for a legal move.
    st.builds(Ask, seats, seats, any_question),
    st.builds(Guess, seats, seats, st.tuples(*[st.integers(0, 12)] * 3)),
    st.builds(Miss, seats),
    st.builds(Resign, seats),
)


@given(st.integers(), st.lists(any_move, max_size=60))
def test_any_sequence_of_moves_keeps_the_rules(seed, moves):
    random = Random(seed)
    game = new_game(random)
    for wanted in moves:
        move = wanted or (legal_move(game, random) if game.status is Status.RUNNING else Miss(0))
        try:
            after = apply(game, move)
        except Refusal:
            assert wanted or game.status is not Status.RUNNING
            continue
        assert game.status is Status.RUNNING
        assert move.player in game.remaining
        assert isinstance(move, Resign) or move.player == game.turn
        if isinstance(move, Ask | Guess):
            assert move.target in set(game.remaining) - {move.player}
        assert after.history[:-1] == game.history
        assert set(game.out) <= set(after.out) <= {*game.out, move.player}
        assert (after.winner in after.remaining) == (after.status is Status.FINISHED)
        if after.status is Status.RUNNING:
            assert len(after.remaining) >= 2
            count = len(game.deal.codes)
            onward = [(game.turn + step) % count for step in range(move.player == game.turn, count)]
            assert after.turn == next(seat for seat in onward if seat in after.remaining)
        game = after
    assert replay(game.deal, [move for move, _ in game.history]) == game


@pytest.mark.parametrize(("deck", "players"), list(product(Deck, (2, 3, 4))))
def test_deals_come_from_the_deck_and_can_be_solved(deck, players):
    assert cards_left(deck).total() == 66
    for seed in range(30):
        dealt = deal(HouseRules(deck), players, Random(seed))
        assert len(dealt.table) == players + 2
        assert all(code in CODES for code in dealt.codes)
        assert min(cards_left(deck, sum(dealt.codes, dealt.table)).values()) >= 0
        assert is_solvable(dealt.rules, dealt.table)


@pytest.mark.parametrize(
    ("table", "solvable"),
    [((2, 5, 7, 10), True), ((11, 11, 11, 11), False), ((5, 10, 10, 10), False)],
)
def test_solvable_means_that_no_two_codes_answer_alike(table, solvable):
    claims = [Claim(*parts) for parts in product(Subject, Relation, table_references(table))]
    possible = [code for code in CODES if Counter(code) <= cards_left(Deck.RISING, table)]
    patterns = {tuple(claim.holds_for(code) for claim in claims) for code in possible}
    assert (len(patterns) == len(possible)) is is_solvable(HouseRules(), table) is solvable


@pytest.mark.parametrize(
    ("dealt", "moves", "status", "winner", "out"),
    [
        (TWO, [Guess(0, 1, (5, 8, 11))], "finished", 0, ()),
        (TWO, [Guess(0, 1, (5, 8, 10))], "finished", 1, (0,)),
        (TWO, [Resign(1)], "finished", 0, (1,)),
        (TWO, [Miss(0), Ask(1, 0, QUESTION), Miss(0)], "finished", 1, (0,)),
        (TWO, [Miss(0), Miss(1), Miss(0)], "abandoned", None, ()),
        (
            TWO,
            [Miss(0), Miss(1), Ask(0, 1, QUESTION), Ask(1, 0, QUESTION), Miss(0)],
            "running",
            None,
            (),
        ),
        (THREE, [Miss(0), Miss(1), Ask(2, 0, QUESTION), Miss(0)], "running", None, (0,)),
        (THREE, [Miss(0), Miss(1), Miss(2), Miss(0)], "abandoned", None, ()),
        (TWO, [Ask(n % 2, 1 - n % 2, QUESTION) for n in range(199)], "running", None, ()),
        (TWO, [Ask(n % 2, 1 - n % 2, QUESTION) for n in range(200)], "drawn", None, ()),
    ],
)
def test_endings(dealt, moves, status, winner, out):
    game = replay(dealt, moves)
    assert (game.status, game.winner, game.out) == (status, winner, out)


def test_the_record():
    game = replay(TWO, [Ask(0, 1, QUESTION), Miss(1), Guess(0, 1, (5, 8, 10))])
    players = [Player(101, "سارا"), Player(102, "Ali")]
    assert game_record("k3v9x2", -1001, players, game, "group", rated=True) == {
        "mode": "group", "rated": True,
        "format": 1, "id": "k3v9x2", "chat": -1001, "status": "finished", "winner": 1,
        "rules": {"deck": "rising", "questions": "table", "answers": "public"},
        "table": [7, 3, 11, 9],
        "players": [
            {"id": 101, "name": "سارا", "code": [2, 9, 9]},
            {"id": 102, "name": "Ali", "code": [5, 8, 11]},
        ],
        "moves": [
            {"kind": "ask", "player": 0, "target": 1, "subject": "middle", "relation": "greater",
             "plus": [2], "minus": [1], "answer": False},
            {"kind": "miss", "player": 1},
            {"kind": "guess", "player": 0, "target": 1, "code": [5, 8, 10], "right": False},
        ],
    }  # fmt: skip


def test_a_game_does_not_print_its_codes():
    assert "5, 8, 11" not in repr(Game(TWO))
