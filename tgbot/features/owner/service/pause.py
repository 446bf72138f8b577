"""Pausing every clock. One write stops them all; a timer then visits the games a few at a time."""

from collections.abc import Iterator

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.owner.events import PauseReached
from tgbot.features.owner.rules import OwnerReason
from tgbot.games.documents.match import Match
from tgbot.games.events import DeadlineMoved
from tgbot.games.service import clock
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.bot_pause import PAUSE_ID, BotPause
from tgbot.store.timers import Timer

VISIT = Timer("bot-pause", PAUSE_ID)
GAMES_AT_ONCE = 20
LONGEST_REASON = 60


def pause(work: UnitOfWork, reason: str) -> None:
    """Pause, or change the reason."""
    if len(reason) > LONGEST_REASON:
        raise Refusal(Reason.TOO_LONG, limit=LONGEST_REASON)
    paused = work.store.pause or BotPause(id=PAUSE_ID, since=int(work.now), lost=work.store.lost)
    paused.reason, paused.ended_at = reason, 0
    _visit_from(work, paused, 0)


def resume(work: UnitOfWork) -> None:
    if (paused := work.store.pause_in_force) is None:
        raise Refusal(OwnerReason.BOT_NOT_PAUSED)
    paused.ended_at = int(work.now)
    work.store.note_outage(paused.since, paused.ended_at)  # So that it breaks no streak.
    _visit_from(work, paused, 0)


async def visit_games(work: UnitOfWork, _subject: str, _moment: float) -> None:
    paused = await work.store.get(BotPause, PAUSE_ID)
    if paused is None or paused.cursor is None:
        return
    work.store.in_bulk = not paused.ended_at
    game_ids, cursor = await work.store.games_after(paused.cursor, GAMES_AT_ONCE)
    for match in await work.store.get_readable(Match, game_ids):
        has_a_clock = match.game.status is Status.RUNNING and match.traits.misses_turns
        # A group's own pause goes on, and a turn that began after the end needs nothing.
        is_past = match.timing.paused_until or 0 < paused.ended_at < match.timing.runs_since
        if has_a_clock and not is_past:
            if paused.ended_at:
                clock.pause(work, match, until=0)
            await work.emit(DeadlineMoved(match))
            await work.emit(PauseReached(match, has_ended=bool(paused.ended_at)))
    _visit_from(work, paused, cursor)


def timers_of(work: UnitOfWork, paused: BotPause) -> Iterator[tuple[Timer, float]]:
    if paused.cursor is not None:
        yield VISIT, work.now


def _visit_from(work: UnitOfWork, paused: BotPause, cursor: int | None) -> None:
    paused.cursor = cursor
    if cursor is None and paused.ended_at:
        work.store.delete(paused)
        return
    work.store.put(paused)
    if cursor is not None:
        work.store.set_timer(VISIT, int(work.now))
