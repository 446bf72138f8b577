"""Closing the books on a game. It shares the last move's commit, so a result counts once."""

from tgbot.play.events import Ended
from tgbot.play.work import Work
from tgbot.store.documents import Match, Profile
from tgbot.store.timers import VOTE, Timer


async def end(work: Work, match: Match) -> None:
    work.store.unschedule(match.id)
    if match.cancel_offered:
        work.store.clear_timer(Timer(VOTE, match.id))
    for user in await work.people_in(match.players):
        _file_away(work, user, match)
    if match.venue and match.traits.shown_in_group:
        _file_away(work, await work.group(match.venue.chat), match)
    await work.emit(Ended(match))
    # What only a running game needs is not kept for half a year.
    match.reminder, match.lost, match.board_at, match.panels = None, 0, 0, []
    match.forgotten_seats, match.watchers, match.edits = {}, [], 0


def _file_away(work: Work, profile: Profile, match: Match) -> None:
    profile.drop_game(match.id)
    profile.last_game = match.id
    work.store.put(profile)
