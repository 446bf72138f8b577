"""What happens when a game's time comes: a reminder, a missed turn, or a lobby closing."""

from tgbot.play.cancelling import call_off
from tgbot.play.events import TimeRunningOut
from tgbot.play.lobbies import close
from tgbot.play.moves import keys_for_news, make_move
from tgbot.play.turns import is_untold
from tgbot.play.work import Work
from tgbot.rules.clock import IDLE_SECONDS
from tgbot.rules.game import Status
from tgbot.rules.lobby import Closing
from tgbot.rules.moves import Miss
from tgbot.store import tallies
from tgbot.store.documents import Match, OpenLobby

LOOK_AGAIN_SECONDS = 30


async def attend(work: Work, game_id: str, horizon: float) -> None:
    """Do what is due by the horizon. The game may have moved on since it was listed as due."""
    await work.store.prefetch([Match.key_of(game_id), OpenLobby.key_of(game_id)])
    if lobby := await work.store.get(OpenLobby, game_id):
        await close(work, lobby, Closing.EXPIRED)
        return
    match = await work.store.get(Match, game_id)
    if match is None or match.game.status is not Status.RUNNING:
        work.store.unschedule(game_id)
        return
    if not match.traits.misses_turns:
        await _close_if_idle(work, match)
        return
    notices = tallies.turn_notices(match.id, match.game.turn_number)
    await work.store.prefetch([notices.key, *keys_for_news(match)])
    if await is_untold(work, match):
        work.store.schedule(game_id, work.now + LOOK_AGAIN_SECONDS)
        return

    handled_until = horizon + work.store.lost
    match.deadline = work.after_outages(match, match.deadline)
    match.reminder = match.reminder and work.after_outages(match, match.reminder)
    match.lost = work.store.lost
    if match.deadline <= handled_until:
        await make_move(work, match, Miss(match.game.turn))
        return
    if match.reminder and match.reminder <= handled_until:
        match.reminder = None
        await work.emit(TimeRunningOut(match))
    work.store.put(match)
    work.store.schedule(match.id, match.reminder or match.deadline)


async def _close_if_idle(work: Work, match: Match) -> None:
    if work.now < match.deadline + IDLE_SECONDS:
        work.store.schedule(match.id, match.deadline + IDLE_SECONDS)
    else:
        await call_off(work, match)
