"""A puzzle's par: how many questions the medium computer needs."""

from random import Random

from tgbot.deduction.computer import medium
from tgbot.rules.deal import Deal
from tgbot.rules.game import Game, apply
from tgbot.rules.moves import Ask
from tgbot.rules.view import view_of


def par_of(puzzle: Deal, random: Random) -> int:
    game = Game(puzzle)
    while isinstance(move := medium(view_of(game, game.turn), random), Ask):
        game = apply(game, move)
    return len(game.history)
