"""Closing the books on a game. It shares the last move's commit, so a result counts once."""

from tgbot.play.announcements import announce_end
from tgbot.play.ratings import rate
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.moves import Ask
from tgbot.store.documents import Match, Profile, User


async def end(work: Work, match: Match) -> None:
    game = match.game
    counts = game.status in (Status.FINISHED, Status.DRAWN) and not match.lesson
    work.store.unschedule(match.id)
    users = await work.store.get_readable(User, [p.id for p in match.players if p.is_user])
    for user in users:
        _file_away(work, user, match)
        work.store.remember_played(user.id, match.id)
        if counts:
            seat = match.seat_of(user.id)
            asked = sum(isinstance(move, Ask) and move.player == seat for move, _ in game.history)
            user.stats = user.stats.after(won=seat == game.winner, questions=asked)
    if match.venue:
        group = await work.group(match.venue.chat)
        _file_away(work, group, match)
        if counts and match.rated:
            await rate(work, group, match, users)
    await announce_end(work, match)


def _file_away(work: Work, profile: Profile, match: Match) -> None:
    profile.games.pop(match.id, None)
    profile.last_game = match.id
    work.store.put(profile)
