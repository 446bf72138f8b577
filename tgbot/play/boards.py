"""A game's standing messages in its group: the live board, and its players' ephemeral ones."""

from tgbot.play.events import BoardWanted
from tgbot.play.work import Work
from tgbot.rules.clock import HOUR
from tgbot.rules.game import Status
from tgbot.rules.group_news import GroupNews
from tgbot.store.documents import Match
from tgbot.store.timers import BOARD, Timer

MAX_WATCHERS = 50
BURIED_SECONDS = HOUR
OLDEST_SECONDS = 46 * HOUR
"""Telegram deletes no message that is 48 hours old."""


async def has_board(work: Work, match: Match) -> bool:
    if not (match.venue and match.traits.shown_in_group and match.game.status is Status.RUNNING):
        return False
    return (await work.group(match.venue.chat)).news is GroupNews.BOARD


async def bring_down(work: Work, match: Match) -> None:
    if await has_board(work, match):
        await work.emit(BoardWanted(match))


def note_panel(work: Work, match: Match, user_id: int) -> None:
    """Someone has it open in an ephemeral message, which should follow the game from now on."""
    seat = match.seat_of(user_id)
    if match.game.status is not Status.RUNNING or seat in match.panels or user_id in match.watchers:
        return
    if seat is None:
        match.watchers = [*match.watchers, user_id][-MAX_WATCHERS:]
    else:
        match.panels.append(seat)
    work.store.put(match)


def note_showing(work: Work, match: Match, *, afresh: bool) -> bool:
    """The board is about to be shown. Returns whether as a new message."""
    afresh = afresh or work.now - match.board_at >= BURIED_SECONDS
    if afresh:
        match.board_at = int(work.now)
        work.store.put(match)
    if match.deadline > (too_old := match.board_at + OLDEST_SECONDS):
        work.store.set_timer(Timer(BOARD, match.id), too_old)
    return afresh


async def renew(work: Work, game_id: str, moment: float) -> None:
    match = await work.store.get(Match, game_id)
    if match and match.board_at + OLDEST_SECONDS <= moment:
        await bring_down(work, match)
