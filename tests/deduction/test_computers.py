from itertools import islice, product
from random import Random

import pytest

from tests.kit.games import ask, new_game, running_game, twins
from tgbot.deduction.computer import STRATEGIES, expert, medium
from tgbot.deduction.notepad import candidates
from tgbot.deduction.review import review
from tgbot.rules.deal import Deal
from tgbot.rules.game import Status, apply, replay
from tgbot.rules.house_rules import HouseRules, Questions
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.player import Level
from tgbot.rules.question import Question, Relation, Subject, table_references
from tgbot.rules.view import view_of

FREE = HouseRules(questions=Questions.FREE)


@pytest.mark.parametrize(("level", "seed"), list(product(Level, range(25))))
def test_a_move_is_legal_and_blind_to_hidden_codes(level, seed):
    game = running_game(seed)
    move = STRATEGIES[level](view_of(game, game.turn), Random(seed))
    assert apply(game, move).history[-1].move == move
    for twin in islice(twins(game, move.target, [game.turn]), 2):
        assert STRATEGIES[level](view_of(twin, twin.turn), Random(seed)) == move


@pytest.mark.parametrize(("players", "seed"), list(product((2, 3, 4), range(8))))
def test_computers_finish_games_under_every_house_rule(players, seed):
    random = Random(seed)
    game, levels = new_game(random, players), random.choices(list(Level), k=players)
    while game.status is Status.RUNNING:
        move = STRATEGIES[levels[game.turn]](view_of(game, game.turn), random)
        game = apply(game, move)
        if isinstance(move, Guess) and levels[move.player] is not Level.EXPERT:
            assert game.history[-1].result
    assert game.status is Status.FINISHED


def test_the_expert_gambles_when_waiting_would_lose():
    dealt = Deal(FREE, (2, 5, 7, 10), ((11, 11, 11), (3, 6, 8)))
    game = replay(dealt, [ask(0, 1, "total", 17), ask(1, 0, "total", 33)])
    assert isinstance(expert(view_of(game, 0), Random(1)), Guess)
    assert isinstance(medium(view_of(game, 0), Random(1)), Ask)


def test_the_expert_does_not_hand_the_next_player_a_sure_guess():
    dealt = Deal(FREE, (2, 5, 7, 10, 11), ((4, 9, 11), (8, 9, 10), (3, 6, 8)))
    opening = [ask(0, 2, "total", 17), ask(1, 2, "spread", 5), ask(2, 0, "lowest", 1)]
    game = replay(dealt, opening)

    def leaves_next_player_sure(strategy):
        after = apply(game, strategy(view_of(game, 0), Random(1)))
        return after.status is Status.RUNNING and candidates(view_of(after, 1), 2).bit_count() == 1

    assert leaves_next_player_sure(medium)
    assert not leaves_next_player_sure(expert)


def test_the_review_judges_by_what_was_known_at_the_time():
    deal = Deal(HouseRules(), (2, 5, 7, 10), ((4, 9, 11), (3, 6, 8)))

    def asking(player, subject, relation, value):
        cited = table_references(deal.table)[value]
        return Ask(player, 1 - player, Question(Subject(subject), Relation(relation), cited))

    idle = asking(1, "lowest", "less", 0)
    moves = [asking(0, "total", "equal", 17), idle, asking(0, "spread", "equal", 5), idle]
    findings = review(replay(deal, [*moves, Guess(0, 1, (3, 6, 8))]), 0)
    assert findings.remaining[0][3:] == (2, 2)
    assert len(set(findings.remaining[1])) == 1
    first, second = findings.questions[0]
    assert (findings.weakest, first.accuracy < second.accuracy) == (first, True)
    assert (first.asked.yes_chance < 0.06, round(first.best.yes_chance, 2)) == (True, 0.5)
    # 3, 6, 8 can be drawn in 3 × 6 × 8 ways, and 4, 4, 9 in 3 × 8.
    assert findings.guesses[0][1] == pytest.approx(144 / (144 + 24))
