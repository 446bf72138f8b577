"""The state of a game, and `apply`, which plays a move."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import reduce

from tgbot.rules.code_set import BIT, saying_yes
from tgbot.rules.deal import Deal
from tgbot.rules.moves import Ask, Guess, Miss, Move, Played, Resign
from tgbot.rules.refusal import Reason, Refusal

MAX_MOVES = 200
PUZZLE_QUESTIONS = 20


class Status(StrEnum):
    RUNNING = auto()
    FINISHED = auto()
    DRAWN = auto()
    ABANDONED = auto()
    CANCELLED = auto()


@dataclass(frozen=True, slots=True)
class Game:
    deal: Deal
    history: tuple[Played, ...] = ()
    out: tuple[int, ...] = ()
    """The eliminated seats, in the order they went out."""
    turn: int = 0
    turn_number: int = 0
    """Increases only when the turn passes, so a resignation out of turn leaves buttons valid."""
    status: Status = Status.RUNNING
    winner: int | None = None

    @property
    def remaining(self) -> list[int]:
        return [seat for seat in range(len(self.deal.codes)) if seat not in self.out]

    @property
    def was_played_out(self) -> bool:
        return self.status in (Status.FINISHED, Status.DRAWN)


def apply(game: Game, move: Move) -> Game:
    """Return the game after the move, or raise a Refusal."""
    check(game, move)
    played = Played(move, _result(game.deal, move))
    history = (*game.history, played)
    if isinstance(move, Guess) and played.result:
        return replace(game, history=history, status=Status.FINISHED, winner=move.player)

    goes_out = isinstance(move, Guess | Resign)
    if isinstance(move, Miss) and (since := _since_last_miss(game, move.player)) is not None:
        if all(isinstance(other.move, Miss) for other in since):
            return replace(game, history=history, status=Status.ABANDONED)
        goes_out = True

    out = (*game.out, move.player) if goes_out else game.out
    remaining = [seat for seat in range(len(game.deal.codes)) if seat not in out]
    if len(remaining) == 1:
        return replace(game, history=history, out=out, status=Status.FINISHED, winner=remaining[0])
    if len(history) >= MAX_MOVES:
        return replace(game, history=history, out=out, status=Status.DRAWN)
    if move.player != game.turn:
        return replace(game, history=history, out=out)
    movers = [game.turn] if game.deal.is_puzzle else remaining
    turn = next((seat for seat in movers if seat > game.turn), movers[0])
    return Game(game.deal, history, out, turn, game.turn_number + 1)


def cancel(game: Game) -> Game:
    if game.status is not Status.RUNNING:
        raise Refusal(Reason.GAME_OVER)
    return replace(game, status=Status.CANCELLED)


def replay(deal: Deal, moves: Iterable[Move]) -> Game:
    return reduce(apply, moves, Game(deal))


def move_of_turn(game: Game, turn_number: int) -> Move | None:
    """The move that was played in that turn, or None if there has been none yet."""
    then = Game(game.deal)
    for move, _ in game.history:
        if (then.turn_number, then.turn) == (turn_number, move.player):
            return move
        then = apply(then, move)
    return None


def check_still_in(game: Game, seat: int) -> None:
    if game.status is not Status.RUNNING:
        raise Refusal(Reason.GAME_OVER)
    if not 0 <= seat < len(game.deal.codes):
        raise Refusal(Reason.NOT_PLAYING)
    if seat in game.out:
        raise Refusal(Reason.YOU_ARE_OUT)


def check_on_turn(game: Game, seat: int) -> None:
    check_still_in(game, seat)
    if seat != game.turn:
        raise Refusal(Reason.NOT_YOUR_TURN)


def check_may_ask(game: Game) -> None:
    if game.deal.is_puzzle and len(game.history) >= PUZZLE_QUESTIONS:
        raise Refusal(Reason.NO_QUESTIONS_LEFT, limit=PUZZLE_QUESTIONS)


def check(game: Game, move: Move) -> None:
    """Raise a Refusal unless the move is legal."""
    if isinstance(move, Resign):
        check_still_in(game, move.player)
        return
    check_on_turn(game, move.player)
    if isinstance(move, Miss):
        return
    if move.target == move.player or move.target not in game.remaining:
        raise Refusal(Reason.BAD_TARGET)
    if isinstance(move, Guess):
        if move.code not in BIT:
            raise Refusal(Reason.BAD_CODE)
        return
    check_may_ask(game)
    if not move.question.reference.is_legal(game.deal.table, game.deal.rules.questions):
        raise Refusal(Reason.BAD_REFERENCE)


def _result(deal: Deal, move: Move) -> bool | None:
    if isinstance(move, Ask):
        return bool(saying_yes(move.question.claim(deal.table)) & BIT[deal.codes[move.target]])
    if isinstance(move, Guess):
        return move.code == deal.codes[move.target]
    return None


def _since_last_miss(game: Game, seat: int) -> tuple[Played, ...] | None:
    """What happened since this player's previous turn, if they missed that one too."""
    for index in reversed(range(len(game.history))):
        move = game.history[index].move
        if move.player == seat:
            return game.history[index + 1 :] if isinstance(move, Miss) else None
    return None
