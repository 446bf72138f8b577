"""The queue for an opponent. A user waits at only one pace at a time."""

from collections.abc import Iterator

from tgbot.chat.events import UserUnreachable
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.matchmaking import rules
from tgbot.features.matchmaking.documents import RatedPlayer, StrangersMatch, WaitingList
from tgbot.features.matchmaking.events import SearchEnded
from tgbot.features.matchmaking.rules import Pace, Seeker
from tgbot.games.documents.match import Match
from tgbot.games.events import GameEnded, PairingAsked
from tgbot.games.service.dealing import begin_for, new_duel
from tgbot.games.service.limits import has_room
from tgbot.games.service.rating import NEWCOMER
from tgbot.rules.options import Options
from tgbot.rules.outages import Outages
from tgbot.rules.player import MAX_GAMES_PER_PLAYER
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.search import Wanted
from tgbot.store.timers import Timer

SEARCH = "search"
"""The timer that pairs waiting users, and ends searches that have timed out."""


async def pace_awaited(work: UnitOfWork, user: User) -> Pace | None:
    for waiting in await work.store.get_readable(WaitingList, Pace):
        if any(seeker.id == user.id for seeker in waiting.seekers):
            return Pace(waiting.id)
    return None


async def seek(work: UnitOfWork, user: User, pace: Pace) -> None:
    if await pace_awaited(work, user) is pace:
        return
    if not await has_room(work, user):
        raise Refusal(Reason.PLAYER_LIMIT, limit=MAX_GAMES_PER_PLAYER)
    await stop_seeking(work, user)
    waiting = await work.store.get(WaitingList, pace) or WaitingList(id=pace)
    waiting.seekers.append(
        Seeker(user.id, (RatedPlayer.of(user).standing or NEWCOMER).points, int(work.now))
    )
    await _pair_off(work, waiting)


async def stop_seeking(work: UnitOfWork, user: User) -> bool:
    """Take the user off the waiting list. Returns whether they were on one."""
    for waiting in await work.store.get_readable(WaitingList, Pace):
        if own := [seeker for seeker in waiting.seekers if seeker.id == user.id]:
            waiting.seekers.remove(own[0])
            work.store.put(waiting)
            return True
    return False


async def game_over(work: UnitOfWork, event: GameEnded) -> None:
    """Try pairing again: the game's two players may both be waiting, and can now meet."""
    if isinstance(event.match, StrangersMatch):
        for waiting in await work.store.get_readable(WaitingList, Pace):
            if len(waiting.seekers) > 1:
                work.store.set_timer(Timer(SEARCH, waiting.id), int(work.now))


async def became_unreachable(work: UnitOfWork, event: UserUnreachable) -> None:
    await stop_seeking(work, event.user)


async def ids_for(_work: UnitOfWork, _user: User) -> list[Pace]:
    return list(Pace)


async def forget(work: UnitOfWork, waiting: WaitingList, wanted: Wanted) -> None:
    if any(seeker.id == wanted.id for seeker in waiting.seekers):
        waiting.seekers = [seeker for seeker in waiting.seekers if seeker.id != wanted.id]
        work.store.put(waiting)


def timers_of(work: UnitOfWork, waiting: WaitingList) -> Iterator[tuple[Timer, float]]:
    if waiting.seekers:
        yield Timer(SEARCH, waiting.id), work.now


async def look_again(work: UnitOfWork, pace: str, _moment: float) -> None:
    if waiting := await work.store.get(WaitingList, pace):
        await _pair_off(work, waiting)


async def _pair_off(work: UnitOfWork, waiting: WaitingList) -> None:
    pace = Pace(waiting.id)
    first = min((seeker.since for seeker in waiting.seekers), default=work.now)
    outages = await work.store.outages_since(first)
    users = await _still_waiting(work, waiting, outages)
    for pair in rules.possible_pairs(waiting.seekers, work.now):
        both = [users[seeker.id] for seeker in pair]
        if set(pair) <= set(waiting.seekers) and await _may_meet(work, *both):
            waiting.seekers = [seeker for seeker in waiting.seekers if seeker not in pair]
            for user in both:
                await work.emit(SearchEnded(user, found=True))
            work.random.shuffle(both)
            options = Options(turn_seconds=rules.TURN_SECONDS[pace])
            await begin_for(work, both, new_duel(work, StrangersMatch, both, options))
    work.store.put(waiting)
    if waiting.seekers:
        work.store.set_timer(
            Timer(SEARCH, pace), rules.next_change(waiting.seekers, pace, work.now, outages)
        )


async def _still_waiting(
    work: UnitOfWork, waiting: WaitingList, outages: Outages
) -> dict[int, User]:
    """The users who can still be paired, by id. The rest are taken off the list and notified."""
    pace, seekers, users = Pace(waiting.id), {each.id: each for each in waiting.seekers}, {}
    for user in await work.store.get_readable(User, seekers):
        is_in_time = work.now < rules.lapse_of(seekers[user.id], pace, outages)
        if is_in_time and await has_room(work, user):
            users[user.id] = user
        else:
            await work.emit(SearchEnded(user, found=False))
    waiting.seekers = [seeker for seeker in waiting.seekers if seeker.id in users]
    return users


async def _may_meet(work: UnitOfWork, one: User, other: User) -> bool:
    together = await work.store.get_readable(Match, one.games.keys() & other.games.keys())
    await work.emit(asked := PairingAsked((one.id, other.id), []))
    return not (asked.objections or any(isinstance(match, StrangersMatch) for match in together))
