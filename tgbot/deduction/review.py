"""Looking back at a finished game, judging each move by what its player knew then."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from tgbot.deduction.hint import Cut, cut_by, evenest_cut, hint
from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.rules.code_set import BIT
from tgbot.rules.game import Game, apply
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import view_of

GOOD_SHARE = 0.6
"""A question that leaves no more of the codes than this is too good to be called weak."""


@dataclass(frozen=True, slots=True)
class JudgedQuestion:
    move_number: int
    asked: Cut
    better: Cut | None
    """A question that would have split the codes more evenly."""

    @property
    def share_left(self) -> float:
        return self.asked.worst_case / self.asked.total


@dataclass(frozen=True, slots=True)
class MissedChance:
    move_number: int
    guess: Guess
    chance: float


@dataclass(frozen=True, slots=True)
class Review:
    """No question has more than one of the titles `best`, `weakest` and `handed_over`."""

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
    """The player's last turn, if a guess was called for and they did not make one."""
    flawless: bool = False
    scripted: bool = False
    """Some of the player's questions were not their own, and are left out."""


def review(game: Game, seat: int, scripted: Collection[int] = ()) -> Review:
    """`scripted` holds the numbers of moves that nobody is to be credited with."""
    moves = [played.move for played in game.history]
    states = list(accumulate(moves, apply, initial=Game(game.deal)))
    # A finished game's view shows everything, so nothing is judged from the last state.
    running = [state for state in states if state.status is states[0].status]
    numbered = list(enumerate(moves, start=1))
    asked = {n: move for n, move in numbered if isinstance(move, Ask) and move.player == seat}
    judged = {n: _judge(states[n - 1], n, ask) for n, ask in asked.items() if n not in scripted}

    win = moves[-1] if moves and game.history[-1].result else None
    lost_to = win if isinstance(win, Guess) and win.player != seat else None
    handed_over = judged.pop(_deciding_answer(running, lost_to), None) if lost_to else None
    missed = _missed_chance(running, seat) if lost_to else None
    best, weakest = _best_and_weakest(list(judged.values()))
    return Review(
        remaining=tuple(
            tuple(_fewest_codes(state, side) for state in running)
            for side in range(len(game.deal.codes))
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
        and not (handed_over or missed)
        and all(q.share_left < 1 and not q.better for q in judged.values()),
        scripted=any(number in scripted for number in asked),
    )


def _judge(before: Game, number: int, ask: Ask) -> JudgedQuestion:
    view = view_of(before, ask.player)
    codes = candidates(view, ask.target)
    asked = cut_by(view, codes, ask.question)
    best = evenest_cut(view, codes) if asked.total > 1 else asked
    return JudgedQuestion(number, asked, best if best.worst_case < asked.worst_case else None)


def _best_and_weakest(
    questions: Sequence[JudgedQuestion],
) -> tuple[JudgedQuestion | None, JudgedQuestion | None]:
    ranked = sorted(questions, key=lambda question: question.share_left)
    best = next((question for question in ranked if question.share_left < 1), None)
    improvable = (question for question in questions if question.better)
    weakest = max(improvable, key=lambda question: question.share_left, default=None)
    if best is None or best is not weakest:
        return best, weakest
    return (best, None) if best.share_left <= GOOD_SHARE else (None, weakest)


def _deciding_answer(running: Sequence[Game], win: Guess) -> int:
    """The number of the move whose result left the winner one code; 0 if they gambled."""
    views = (view_of(state, win.player) for state in running)
    for before, after in pairwise(views):
        if candidates(after, win.target).bit_count() == 1:
            news = [
                at + 1
                for at, (move, result) in enumerate(after.history)
                if isinstance(move, Ask | Guess)
                and move.target == win.target
                and result is not None
                and (at == len(before.history) or before.history[at].result is None)
            ]
            return max(news, default=0)
    return 0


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
