"""Computer players. Each gets the view that a person in its seat would get."""

from collections.abc import Callable
from random import Random

from tgbot.deduction.duel import duel_move
from tgbot.deduction.late_answers import late_move
from tgbot.deduction.multiplayer import multiplayer_move
from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import cells, coming_answers
from tgbot.deduction.splits import legal_splits, question_for
from tgbot.rules.code_set import CodeSet, members
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.player import Level
from tgbot.rules.view import View

Strategy = Callable[[View, Random], Ask | Guess]

EASY_CHOICES = 40
"""The easy level picks among this many of the simplest questions that tell it anything new."""


def easy(view: View, random: Random) -> Ask | Guess:
    target, codes = closest_target(view, random)
    if codes.bit_count() == 1:
        return Guess(view.turn, target, next(members(codes)))
    parts = cells(codes, coming_answers(view, target))
    legal = legal_splits(view, codes)
    new = [side for side in legal if any(part & side not in (0, part) for part in parts)]
    sides = (new or legal)[:EASY_CHOICES]
    # Easy draws two simple questions, and asks the less informative one.
    side = min(
        random.choices(sides, k=2), key=lambda s: min(s.bit_count(), (codes ^ s).bit_count())
    )
    return Ask(view.turn, target, question_for(view, codes, side))


def medium(view: View, random: Random) -> Ask | Guess:
    target, codes = closest_target(view, random)
    if codes.bit_count() == 1:
        return Guess(view.turn, target, next(members(codes)))
    parts, odds = cells(codes, coming_answers(view, target)), odds_for(view)
    sides = legal_splits(view, codes)
    # Halve what the pending late answers will leave. Ties are broken at random.
    side = min(
        random.sample(sides, len(sides)),
        key=lambda side: sum(abs(2 * odds.mass(part & side) - odds.mass(part)) for part in parts),
    )
    return Ask(view.turn, target, question_for(view, codes, side))


def expert(view: View, random: Random) -> Ask | Guess:
    if len(view.opponents) == 1:
        return duel_move(view, random)
    return (late_move if view.rules.answers is Answers.LATE else multiplayer_move)(view, random)


STRATEGIES: dict[Level, Strategy] = {Level.EASY: easy, Level.MEDIUM: medium, Level.EXPERT: expert}


def closest_target(view: View, random: Random | None = None) -> tuple[int, CodeSet]:
    """The opponent with the fewest possible codes, and those codes.

    Given `random`, ties are broken at random; otherwise everyone would target the first player.
    """
    options = [(seat, candidates(view, seat)) for seat in view.opponents]
    if random:
        random.shuffle(options)
    return min(options, key=lambda option: option[1].bit_count())
