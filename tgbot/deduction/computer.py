"""Computer players. Each gets the view that a person in its seat would get."""

from collections.abc import Callable
from random import Random

from tgbot.deduction.crowd import crowd_move
from tgbot.deduction.duel import duel_move
from tgbot.deduction.late import late_move
from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.deduction.splits import halving, legal_splits, question_for
from tgbot.rules.code_set import CodeSet, members
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.player import Level
from tgbot.rules.view import View

Strategy = Callable[[View, Random], Ask | Guess]

EASY_CHOICES = 40
"""Easy picks among this many of the simplest questions that teach it anything."""


def easy(view: View, random: Random) -> Ask | Guess:
    target, codes = closest_target(view)
    if codes.bit_count() == 1:
        return Guess(view.turn, target, next(members(codes)))
    sides = legal_splits(view, codes)[:EASY_CHOICES]
    # Of two simple questions it takes the one that rules out fewer codes.
    side = min(
        random.choices(sides, k=2), key=lambda s: min(s.bit_count(), (codes ^ s).bit_count())
    )
    return Ask(view.turn, target, question_for(view, codes, side))


def medium(view: View, random: Random) -> Ask | Guess:
    target, codes = closest_target(view)
    if codes.bit_count() == 1:
        return Guess(view.turn, target, next(members(codes)))
    side = halving(codes, legal_splits(view, codes), odds_for(view), random)
    return Ask(view.turn, target, question_for(view, codes, side))


def expert(view: View, random: Random) -> Ask | Guess:
    if len(view.opponents) == 1:
        return duel_move(view, random)
    return (late_move if view.rules.answers is Answers.LATE else crowd_move)(view, random)


STRATEGIES: dict[Level, Strategy] = {Level.EASY: easy, Level.MEDIUM: medium, Level.EXPERT: expert}


def closest_target(view: View) -> tuple[int, CodeSet]:
    """The opponent with the fewest possible codes, and those codes."""
    options = ((seat, candidates(view, seat)) for seat in view.opponents)
    return min(options, key=lambda option: option[1].bit_count())
