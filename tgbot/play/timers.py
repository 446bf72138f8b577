"""What is done when each kind of timer falls due."""

from collections.abc import Awaitable, Callable

from tgbot.play import (
    boards,
    daily,
    forgetting,
    groups,
    matchmaking,
    nudges,
    removals,
    sign_ups,
    stuck_computers,
    tournaments,
    welcomes,
)
from tgbot.play.cancelling import expire_vote
from tgbot.play.deadlines import attend
from tgbot.play.work import Work
from tgbot.store.timers import (
    BOARD,
    CHANGES,
    COMPUTER,
    FORGETTING,
    GAME,
    GROUP,
    MORNING,
    NUDGE,
    REMOVAL,
    ROLL_CALL,
    SEARCH,
    TOURNAMENT,
    TRY,
    VOTE,
    WELCOME,
    Timer,
)

HANDLERS: dict[str, Callable[[Work, str, float], Awaitable[None]]] = {
    GAME: attend,
    VOTE: expire_vote,
    COMPUTER: stuck_computers.try_again,
    WELCOME: welcomes.unless_upgraded,
    REMOVAL: removals.fall_due,
    GROUP: groups.retry_unasked,
    BOARD: boards.renew,
    TRY: daily.close_unfinished,
    NUDGE: nudges.nudge,
    MORNING: nudges.morning,
    TOURNAMENT: tournaments.go_on,
    CHANGES: sign_ups.tell_of_changes_later,
    ROLL_CALL: sign_ups.end_roll_call,
    SEARCH: matchmaking.look_again,
    FORGETTING: forgetting.take_a_step,
}
"""Each is given the timer's subject and its moment; a game's, the moment up to which it is due."""


async def fire(work: Work, timer: Timer, due_by: float) -> None:
    work.store.by_timer = True
    # A game holds its own deadline, which `attend` checks and moves. Any other timer fires once.
    moment = due_by if timer.kind == GAME else await work.store.take_timer(timer)
    if moment is not None:
        await HANDLERS[timer.kind](work, timer.subject, moment)
