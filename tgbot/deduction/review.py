"""Looking back at a finished game, judging each move by what its player knew then."""

from dataclasses import dataclass

from tgbot.deduction.hint import Cut, cut_by, evenest_cut
from tgbot.deduction.notepad import candidates
from tgbot.deduction.odds import odds_for
from tgbot.rules.code_set import BIT
from tgbot.rules.game import Game, apply
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import view_of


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
class Review:
    remaining: tuple[tuple[int, ...], ...]
    """For each seat: the codes left for its closest opponent, at the deal and after each move."""
    best: JudgedQuestion | None
    weakest: JudgedQuestion | None
    """The question with the most to gain, if any could have been better."""
    guesses: tuple[tuple[Guess, float], ...]
    """Every guess of the game, with its chance of being right."""


def review(game: Game, seat: int) -> Review:
    states = [Game(game.deal)]
    questions, guesses = [], []
    for number, (move, _) in enumerate(game.history, start=1):
        view = view_of(states[-1], move.player)
        if isinstance(move, Guess):
            codes = candidates(view, move.target)
            guesses.append((move, odds_for(view).chance(BIT[move.code], codes)))
        elif isinstance(move, Ask) and move.player == seat:
            codes = candidates(view, move.target)
            asked = cut_by(view, codes, move.question)
            best = evenest_cut(view, codes) if asked.total > 1 else asked
            better = best if best.worst_case < asked.worst_case else None
            questions.append(JudgedQuestion(number, asked, better))
        states.append(apply(states[-1], move))

    # A finished game's view shows everything, so the chart stops before the last move.
    running = [state for state in states if state.status is states[0].status]
    improvable = [question for question in questions if question.better]
    return Review(
        remaining=tuple(
            tuple(_fewest_codes(state, side) for state in running)
            for side in range(len(game.deal.codes))
        ),
        best=min(questions, key=lambda q: q.share_left, default=None),
        weakest=max(improvable, key=lambda q: q.share_left, default=None),
        guesses=tuple(guesses),
    )


def _fewest_codes(game: Game, seat: int) -> int:
    view = view_of(game, seat)
    return min(candidates(view, target).bit_count() for target in view.opponents)
