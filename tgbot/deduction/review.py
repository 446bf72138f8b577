"""The review of a finished game, which judges each move by what its player knew at the time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from tgbot.deduction.hint import Cut, cut_by, evenest_cut, hint
from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import coming_answers
from tgbot.rules.cards import Table
from tgbot.rules.code_set import BIT
from tgbot.rules.game import Game, apply
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View, view_of

GOOD_SHARE = 0.6
"""A question that ranks both best and weakest counts as best if it leaves at most this share."""


@dataclass(frozen=True, slots=True)
class JudgedQuestion:
    move_number: int
    asked: Cut
    better: Cut | None
    """A question that would have split the codes more evenly."""

    @property
    def share_left(self) -> float:
        return self.asked.share_left


@dataclass(frozen=True, slots=True)
class MissedChance:
    move_number: int
    guess: Guess
    chance: float


@dataclass(frozen=True, slots=True)
class Review:
    """One player's review. `best` and `weakest` differ, and neither lost the game."""

    remaining: tuple[tuple[int, ...], ...]
    """For each seat: the codes left for its closest opponent, at the deal and after each move."""
    best: JudgedQuestion | None
    weakest: JudgedQuestion | None
    """The question with the most to gain, if any could have been better."""
    guesses: tuple[tuple[Guess, float], ...]
    """Every guess of the game, with its chance of being right."""
    handed_over: JudgedQuestion | None = None
    """The question whose answer made the winner sure."""
    missed_chance: MissedChance | None = None
    """The player's last turn, if the hint would have been to guess and they asked instead."""
    flawless: bool = False
    scripted: bool = False
    """Whether a script dictated some of the player's questions. Those are not judged."""


def review(game: Game, seat: int, scripted: Collection[int] = ()) -> Review:
    """Review one seat's play. `scripted` numbers the moves that a script dictated, from 1."""
    moves = [played.move for played in game.history]
    states = list(accumulate(moves, apply, initial=Game(game.deal)))
    # A finished game's view shows everything, so nothing is judged from the last state.
    running = [state for state in states if state.status is states[0].status]
    numbered = list(enumerate(moves, start=1))
    asked = {n: move for n, move in numbered if isinstance(move, Ask) and move.player == seat}
    judged = {n: _judge(states[n - 1], n, ask) for n, ask in asked.items() if n not in scripted}

    win = moves[-1] if moves and game.history[-1].result else None
    lost_to = win if isinstance(win, Guess) and win.player != seat else None
    handed_over = judged.get(_deciding_move(running, lost_to)) if lost_to else None
    missed = _missed_chance(running, seat) if lost_to else None
    fatal = [each.move_number for each in (handed_over, missed) if each]
    ranked = [question for number, question in judged.items() if number not in fatal]
    best, weakest = _best_and_weakest(ranked, game.deal.table)
    return Review(
        remaining=tuple(
            tuple(_fewest_codes(state, side) for state in running)
            for side in ([seat] if game.deal.is_puzzle else range(len(game.deal.codes)))
        ),
        best=best,
        weakest=weakest,
        guesses=tuple(
            (move, _chance_of(states[n - 1], move))
            for n, move in numbered
            if isinstance(move, Guess)
        ),
        handed_over=handed_over,
        missed_chance=missed,
        flawless=bool(judged)
        and not fatal
        and all(q.share_left < 1 and not q.better for q in judged.values()),
        scripted=any(number in scripted for number in asked),
    )


def _judge(before: Game, number: int, ask: Ask) -> JudgedQuestion:
    view = view_of(before, ask.player)
    codes, coming = candidates(view, ask.target), coming_answers(view, ask.target)
    asked = cut_by(view, codes, ask.question, coming)
    best = evenest_cut(view, codes, coming) if asked.total > 1 else asked
    return JudgedQuestion(number, asked, best if best.worst_case < asked.worst_case else None)


def _best_and_weakest(
    questions: Sequence[JudgedQuestion], table: Table
) -> tuple[JudgedQuestion | None, JudgedQuestion | None]:
    ranked = sorted(questions, key=lambda question: question.share_left)
    best = next((question for question in ranked if question.share_left < 1), None)
    improvable = sorted((q for q in questions if q.better), key=lambda q: -q.share_left)
    if best is None:
        return None, next(iter(improvable), None)
    # The same question asked twice must not be shown as both the best and the weakest.
    words = best.asked.question.claim(table)
    others = [q for q in improvable if q.asked.question.claim(table) != words]
    if improvable and not others and best.share_left > GOOD_SHARE:
        return None, improvable[0]
    return best, next(iter(others), None)


def _deciding_move(running: Sequence[Game], win: Guess) -> int:
    """The number of the move whose result made the winner sure, or 0 if they were never sure."""

    def is_sure(view: View) -> bool:
        return candidates(view, win.target).bit_count() == 1

    view = next(filter(is_sure, (view_of(state, win.player) for state in running)), None)
    if view is None:
        return 0
    numbers = range(len(view.history) + 1)
    return next(n for n in numbers if is_sure(replace(view, history=view.history[:n])))


def _missed_chance(running: Sequence[Game], seat: int) -> MissedChance | None:
    for before, after in reversed(list(pairwise(running))):
        move = after.history[-1].move
        if move.player == seat:
            advice = hint(view_of(before, seat)) if isinstance(move, Ask) else None
            if isinstance(advice, Guess):
                return MissedChance(len(after.history), advice, _chance_of(before, advice))
            break
    return None


def _chance_of(before: Game, guess: Guess) -> float:
    view = view_of(before, guess.player)
    return odds_for(view).chance(BIT[guess.code], candidates(view, guess.target))


def _fewest_codes(game: Game, seat: int) -> int:
    view = view_of(game, seat)
    return min(candidates(view, target).bit_count() for target in view.opponents)
