"""Ending a game. This shares the last move's commit, so a result is counted exactly once."""

from tgbot.chat.profiles import Profile
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.documents.sections import Planning, Timing
from tgbot.games.events import GameEnded, GameScoring
from tgbot.rules.clock import QuietHours
from tgbot.store.timers import Timer

VOTE = "vote"
"""The kind of timer that ends a game's vote to cancel."""


async def end(work: UnitOfWork, match: Match) -> None:
    work.store.unschedule(match.id)
    if match.vote.is_offered:
        work.store.clear_timer(Timer(VOTE, match.id))
    for user in await work.people_in(match.players):
        _move_to_finished(work, user, match)
    if match.venue and match.traits.shown_in_group:
        _move_to_finished(work, await work.group(match.venue.chat), match)
    await work.emit(GameScoring(match))
    await work.emit(GameEnded(match))
    # An ended game is kept for half a year, so clear what only a running game needs.
    match.reminder, match.lost, match.display.board_at, match.display.panels = None, 0, 0, []
    match.scoring.forgotten_seats, match.display.watchers, match.edits = {}, [], 0
    match.quiet, match.sections[Timing] = QuietHours(), Timing()
    match.sections[Planning] = Planning(played=match.planning.played)


def _move_to_finished(work: UnitOfWork, profile: Profile, match: Match) -> None:
    profile.drop_game(match.id)
    profile.last_game = match.id
    work.store.put(profile)
