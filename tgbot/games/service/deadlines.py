"""What happens when a game's deadline timer fires: a reminder, a missed turn, or closing it."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.events import LobbyExpired, TimeRunningOut
from tgbot.games.service.cancelling import cancel_game
from tgbot.games.service.clock import is_untold
from tgbot.games.service.moves import keys_for_news, make_move
from tgbot.rules.clock import IDLE_SECONDS
from tgbot.rules.game import Status
from tgbot.rules.moves import Miss
from tgbot.store.queues import pending

LOOK_AGAIN_SECONDS = 30


async def handle_deadline(work: UnitOfWork, game_id: str, horizon: float) -> None:
    """Do whatever is due by `horizon`. The game may have changed since it was found to be due."""
    await work.store.prefetch([Match.key_of(game_id), StoredLobby.key_of(game_id)])
    if lobby := await work.store.get(StoredLobby, game_id):
        work.store.unschedule(game_id)
        await work.emit(LobbyExpired(lobby))
        return
    match = await work.store.get(Match, game_id)
    if match is None or match.game.status is not Status.RUNNING:
        work.store.unschedule(game_id)
        return
    if not match.traits.misses_turns:
        await _close_if_idle(work, match)
        return
    notices = pending.turn_notices(match.id, match.game.turn_number)
    await work.store.prefetch([notices.key, *keys_for_news(match)])
    if await is_untold(work, match):
        work.store.schedule(game_id, work.now + LOOK_AGAIN_SECONDS)
        return

    handled_until = horizon + work.store.lost
    match.deadline = match.after_outages(match.deadline, work.store.lost)
    match.reminder = match.reminder and match.after_outages(match.reminder, work.store.lost)
    match.lost = work.store.lost
    if match.deadline <= handled_until:
        await make_move(work, match, Miss(match.game.turn))
        return
    if match.reminder and match.reminder <= handled_until:
        match.reminder = None
        await work.emit(TimeRunningOut(match))
    work.store.put(match)
    work.store.schedule(match.id, match.reminder or match.deadline)


async def _close_if_idle(work: UnitOfWork, match: Match) -> None:
    if work.now < match.deadline + IDLE_SECONDS:
        work.store.schedule(match.id, match.deadline + IDLE_SECONDS)
    else:
        await cancel_game(work, match)
