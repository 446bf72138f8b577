from collections import Counter
from itertools import permutations

import pytest

from tests.kit.games import running_game
from tgbot.deduction.notepad import candidates, possible_cards
from tgbot.deduction.odds import odds_for
from tgbot.rules.cards import cards_left
from tgbot.rules.code_set import BIT, CODES, members
from tgbot.rules.deal import Deal
from tgbot.rules.game import Game, replay
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.rules.view import view_of


def brute_force(view, target):
    def agrees(seat, code):
        for move, result in view.history:
            if result is not None and move.target == seat:
                is_guess = isinstance(move, Guess)
                says = (
                    move.code == code
                    if is_guess
                    else move.question.claim(view.table).holds_for(code)
                )
                if says != result:
                    return False
        return True

    def can_deal(hands, left):
        return not hands or any(
            Counter(code) <= left and can_deal(hands[1:], left - Counter(code)) for code in hands[0]
        )

    hands = {
        s: [c for c in CODES if agrees(s, c)] for s in range(len(view.codes)) if s != view.seat
    }
    own, left = hands.pop(target), +cards_left(view.rules.deck, view.table + view.code)
    return [code for code in own if can_deal([[code], *hands.values()], left)]


@pytest.mark.parametrize("seed", range(60))
def test_the_notepad_agrees_with_brute_force(seed):
    game = running_game(seed, most_moves=80)
    view = view_of(game, game.turn)
    for target in view.opponents:
        expected, codes = brute_force(view, target), candidates(view, target)
        assert list(members(codes)) == expected
        assert game.deal.codes[target] in expected
        assert possible_cards(codes) == [sorted({code[n] for code in expected}) for n in range(3)]


def test_the_only_one_cannot_be_in_two_hands():
    dealt = Deal(HouseRules(), (3, 4, 7, 9, 11), ((8, 9, 10), (1, 5, 6), (5, 7, 11)))
    has_a_one = Question(Subject.LOWEST, Relation.EQUAL, Reference((1,), (0,)))
    before, after = Game(dealt), replay(dealt, [Ask(0, 1, has_a_one)])
    assert [possible_cards(candidates(view_of(g, 0), 2))[0][0] for g in (before, after)] == [1, 2]


def test_odds_count_the_ways_to_draw_a_code():
    view = view_of(Game(Deal(HouseRules(), (3, 4, 7, 9), ((2, 9, 9), (5, 8, 11)))), 0)
    deck = list(cards_left(view.rules.deck, view.table + view.code).elements())
    draws = Counter(tuple(sorted(three)) for three in permutations(deck, 3))
    for code in CODES:
        chance = odds_for(view).chance(BIT[code], candidates(view, 1))
        assert chance == pytest.approx(draws[code] / draws.total())
