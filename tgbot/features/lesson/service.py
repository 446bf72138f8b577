"""Beginning and dropping a user's lesson."""

from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lesson import rules
from tgbot.features.lesson.documents import LessonMatch
from tgbot.games.documents.match import Match
from tgbot.games.service.cancelling import cancel_game
from tgbot.games.service.dealing import begin_for, new_solo_game
from tgbot.rules.game import Status
from tgbot.rules.player import Level, Player


async def begin_lesson(work: UnitOfWork, user: User) -> Match | None:
    """Start a new lesson and return None, or return the running one if it has no moves yet."""
    for running in await _lessons_of(work, user):
        if not running.moves:
            return running
    await drop_lesson(work, user)
    players = (Player(user.id, user.name), Player(-1, level=Level.EASY))
    match = new_solo_game(work, LessonMatch, user, players, rules.DEAL)
    await begin_for(work, [user], match)
    return None


async def drop_lesson(work: UnitOfWork, user: User) -> None:
    for running in await _lessons_of(work, user):
        await cancel_game(work, running)


async def _lessons_of(work: UnitOfWork, user: User) -> list[Match]:
    matches = await work.store.get_readable(Match, user.games)
    return [m for m in matches if isinstance(m, LessonMatch) and m.game.status is Status.RUNNING]
