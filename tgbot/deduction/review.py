"""The review of a finished game, which judges each move by what its player knew at the time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from tgbot.deduction.accuracy import JudgedQuestion, judge
from tgbot.deduction.hint import hint
from tgbot.deduction.notepad import candidates, fitting_answers
from tgbot.deduction.race import best_guess, chance_of
from tgbot.rules.cards import Table
from tgbot.rules.code_set import EVERY_CODE
from tgbot.rules.game import Game, apply
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View, view_of

GOOD = 0.9
"""The accuracy from which a question may be named as the best, and not as the weakest."""


@dataclass(frozen=True, slots=True)
class GuessNotTaken:
    """The likeliest guess on a loser's last turn, in which they asked instead."""

    move_number: int
    guess: Guess
    chance: float
    would_have_won: bool
    was_due: bool
    """The danger could be seen, so a hint would have been to guess."""


@dataclass(frozen=True, slots=True)
class Review:
    """One player's review. `best` and `weakest` differ, and neither lost the game."""

    remaining: tuple[tuple[int, ...], ...]
    """For each seat: the codes left for its closest opponent, at the deal and after each move."""
    questions: tuple[list[JudgedQuestion], ...]
    """For each seat."""
    best: JudgedQuestion | None
    weakest: JudgedQuestion | None
    guesses: tuple[tuple[Guess, float], ...]
    """Every guess of the game, with its chance of being right."""
    handed_over: JudgedQuestion | None = None
    """The question whose answer made the winner sure."""
    not_taken: GuessNotTaken | None = None
    flawless: bool = False


def review(game: Game, seat: int, skipped: Collection[int] = ()) -> Review:
    """Review one seat's play. `skipped` numbers the moves that are not to be judged, from 1."""
    moves = [played.move for played in game.history]
    states = list(accumulate(moves, apply, initial=Game(game.deal)))
    # A finished game's view shows everything, so nothing is judged from the last state.
    running = [state for state in states if state.status is states[0].status]
    seats = [seat] if game.deal.is_puzzle else range(len(game.deal.codes))
    questions = tuple(judge(view_of(game), each, skipped) for each in seats)
    judged = {question.move_number: question for question in questions[seat]}

    win = moves[-1] if moves and game.history[-1].result else None
    lost_to = win if isinstance(win, Guess) and win.player != seat else None
    handed_over = judged.get(_deciding_move(running, lost_to)) if lost_to else None
    not_taken = _guess_not_taken(running, seat) if lost_to else None
    missed = not_taken if not_taken and not_taken.was_due else None
    fatal = [each.move_number for each in (handed_over, missed) if each]
    ranked = [question for number, question in judged.items() if number not in fatal]
    best, weakest = _best_and_weakest(ranked, game.deal.table)
    return Review(
        remaining=tuple(_fewest_codes(running, each) for each in seats),
        questions=questions,
        best=best,
        weakest=weakest,
        guesses=tuple(
            (move, chance_of(view_of(before, move.player), move))
            for before, move in zip(states, moves, strict=False)
            if isinstance(move, Guess)
        ),
        handed_over=handed_over,
        not_taken=not_taken,
        flawless=bool(judged) and not fatal and all(q.accuracy >= GOOD for q in ranked),
    )


def _best_and_weakest(
    questions: Sequence[JudgedQuestion], table: Table
) -> tuple[JudgedQuestion | None, JudgedQuestion | None]:
    good = (q for q in questions if q.accuracy >= GOOD)
    best = max(good, key=lambda q: q.accuracy, default=None)
    # The same question asked twice must not be shown as both the best and the weakest.
    praised = best and best.asked.question.claim(table)
    weak = (q for q in questions if q.accuracy < GOOD and q.asked.question.claim(table) != praised)
    return best, min(weak, key=lambda q: q.accuracy, default=None)


def _deciding_move(running: Sequence[Game], win: Guess) -> int:
    """The number of the move whose result made the winner sure, or 0 if they were never sure."""

    def is_sure(view: View) -> bool:
        return candidates(view, win.target).bit_count() == 1

    view = next(filter(is_sure, (view_of(state, win.player) for state in running)), None)
    if view is None:
        return 0
    numbers = range(len(view.history) + 1)
    return next(n for n in numbers if is_sure(replace(view, history=view.history[:n])))


def _guess_not_taken(running: Sequence[Game], seat: int) -> GuessNotTaken | None:
    own = [pair for pair in pairwise(running) if pair[1].history[-1].move.player == seat]
    if not own or not isinstance(own[-1][1].history[-1].move, Ask):
        return None
    before, after = own[-1]
    view = view_of(before, seat)
    guess, chance = best_guess(view, {each: candidates(view, each) for each in view.opponents})
    is_right = guess.code == before.deal.codes[guess.target]
    return GuessNotTaken(len(after.history), guess, chance, is_right, isinstance(hint(view), Guess))


def _fewest_codes(states: Sequence[Game], seat: int) -> tuple[int, ...]:
    """In each state, the codes that the seat has left for its closest opponent."""
    counts: dict[object, int] = {}
    fewest, fitting, seen = [], [EVERY_CODE] * len(states[0].deal.codes), set[int]()
    for state in states:
        view = view_of(state, seat)
        for at, played in enumerate(view.history):
            if played.result is not None and at not in seen:
                seen.add(at)
                fitting = [
                    c & fitting_answers([played], view.table, s) for s, c in enumerate(fitting)
                ]
        # Most moves of a long game teach nothing new, and counting is slow.
        if (known := (*fitting, view.out)) not in counts:
            counts[known] = min(candidates(view, target).bit_count() for target in view.opponents)
        fewest.append(counts[known])
    return tuple(fewest)
