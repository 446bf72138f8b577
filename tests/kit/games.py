"""Seeded games for property tests."""

from dataclasses import replace
from random import Random

from tgbot.rules.cards import cards_left
from tgbot.rules.code_set import CODES, dealable, members
from tgbot.rules.deal import Deal, deal
from tgbot.rules.game import Game, Status, apply, replay
from tgbot.rules.house_rules import Answers, Deck, HouseRules, Questions
from tgbot.rules.moves import Ask, Guess, Miss, Resign
from tgbot.rules.question import Question, Reference, Relation, Subject, references
from tgbot.rules.refusal import Refusal
from tgbot.rules.view import view_of


def new_game(random, players=None, **fixed_rules):
    rules = HouseRules(*(random.choice(list(rule)) for rule in (Deck, Questions, Answers)))
    return Game(deal(replace(rules, **fixed_rules), players or random.randint(2, 4), random))


def legal_move(game, random):
    target = random.choice([seat for seat in game.remaining if seat != game.turn])
    legal = list(references(game.deal.table, game.deal.rules.questions).values())
    question = Question(
        random.choice(list(Subject)), random.choice(list(Relation)), random.choice(legal)
    )
    moves = [
        Ask(game.turn, target, question),
        Guess(game.turn, target, random.choice(CODES)),
        Miss(game.turn),
        Resign(random.choice(game.remaining)),
    ]
    return random.choices(moves, [40, 1, 2, 0.5])[0]


def running_game(seed, players=None, most_moves=30, **fixed_rules):
    random = Random(seed)
    game = new_game(random, players, **fixed_rules)
    for _ in range(random.randrange(most_moves)):
        following = apply(game, legal_move(game, random))
        game = following if following.status is Status.RUNNING else game
    return game


def free_game(codes, *moves, answers=Answers.PUBLIC, table=(2, 5, 7, 10, 11)):
    """A game with these codes, in which a question may use any number."""
    return replay(Deal(HouseRules(questions=Questions.FREE, answers=answers), table, codes), moves)


def ask(player, target, subject, value, relation="equal"):
    question = Question(Subject(subject), Relation(relation), Reference(number=value))
    return Ask(player, target, question)


def idle(player, target):
    """A question that teaches nothing."""
    return ask(player, target, "lowest", 0, "less")


def twins(game, hidden, observers):
    """Games that differ in one seat's code alone, where the observers heard the same answers."""
    others = [card for s, code in enumerate(game.deal.codes) if s != hidden for card in code]
    for code in members(dealable(cards_left(game.deal.rules.deck, [*game.deal.table, *others]))):
        codes = tuple(code if s == hidden else old for s, old in enumerate(game.deal.codes))
        try:
            twin = replay(replace(game.deal, codes=codes), (move for move, _ in game.history))
        except Refusal:
            continue
        same = (view_of(twin, s).history == view_of(game, s).history for s in observers)
        if codes != game.deal.codes and all(same):
            yield twin
