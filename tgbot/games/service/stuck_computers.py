"""Retrying a computer's failed move until it succeeds. The game is told of the first failure."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import ComputerStuck
from tgbot.rules.clock import MINUTE
from tgbot.rules.game import Status
from tgbot.store.timers import Timer

COMPUTER = "computer"
"""The kind of timer that retries a computer's failed move."""


PAUSES = (5, 20, MINUTE, 10 * MINUTE)


async def put_off(work: UnitOfWork, game_id: str, earlier_failures: int) -> None:
    match = await work.store.get(Match, game_id)
    if not (match and match.game.status is Status.RUNNING and match.players[match.game.turn].level):
        return
    pause = PAUSES[min(earlier_failures, len(PAUSES) - 1)]
    subject = f"{game_id}:{match.game.turn_number}:{earlier_failures + 1}"
    work.store.set_timer(Timer(COMPUTER, subject), work.now + pause)
    if not earlier_failures:
        await work.emit(ComputerStuck(match))


async def try_again(work: UnitOfWork, subject: str, _moment: float) -> None:
    game_id, turn, failures = subject.split(":")
    match = await work.store.get(Match, game_id)
    if match and match.game.turn_number == int(turn):
        work.store.wake_computer(game_id, int(failures))
