"""Tracking the group messages that follow a game: its live board and members' panels."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import BoardWanted
from tgbot.rules.clock import HOUR
from tgbot.rules.game import Status
from tgbot.rules.group_news import GroupNews
from tgbot.store.timers import Timer

BOARD = "board"
"""The kind of timer that reposts a live board before it is too old to delete."""


MAX_WATCHERS = 50

BURIED_SECONDS = HOUR

OLDEST_SECONDS = 46 * HOUR
"""A board is reposted at this age, since a bot cannot delete a message that is 48 hours old."""


async def has_board(work: UnitOfWork, match: Match) -> bool:
    if not (match.venue and match.traits.shown_in_group and match.game.status is Status.RUNNING):
        return False
    return (await work.group(match.venue.chat)).news is GroupNews.BOARD


async def repost(work: UnitOfWork, match: Match) -> None:
    if await has_board(work, match):
        await work.emit(BoardWanted(match))


def note_panel(work: UnitOfWork, match: Match, user_id: int) -> None:
    """Record that a user has the game open in a panel, so that the panel is kept up to date."""
    seat = match.seat_of(user_id)
    if (
        match.game.status is not Status.RUNNING
        or seat in match.display.panels
        or user_id in match.display.watchers
    ):
        return
    if seat is None:
        match.display.watchers = [*match.display.watchers, user_id][-MAX_WATCHERS:]
    else:
        match.display.panels.append(seat)
    work.store.put(match)


def note_showing(work: UnitOfWork, match: Match, *, afresh: bool) -> bool:
    """Record that the board is about to be shown. Returns whether to repost rather than edit it."""
    afresh = afresh or work.now - match.display.board_at >= BURIED_SECONDS
    if afresh:
        match.display.board_at = int(work.now)
        work.store.put(match)
    if match.deadline > (too_old := match.display.board_at + OLDEST_SECONDS):
        work.store.set_timer(Timer(BOARD, match.id), too_old)
    return afresh


async def renew(work: UnitOfWork, game_id: str, moment: float) -> None:
    match = await work.store.get(Match, game_id)
    if match and match.display.board_at + OLDEST_SECONDS <= moment:
        await repost(work, match)
