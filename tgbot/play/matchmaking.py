"""Waiting for any opponent, at one pace at a time."""

from tgbot.play.beginnings import begin_for, new_duel, running_together
from tgbot.play.events import Ended, SearchEnded
from tgbot.play.ratings import NEWCOMER
from tgbot.play.seating import has_room
from tgbot.play.work import Work
from tgbot.rules import matchmaking
from tgbot.rules.lobby import Options
from tgbot.rules.matchmaking import Pace, Seeker
from tgbot.rules.modes import Mode
from tgbot.rules.outages import Outages
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import User
from tgbot.store.opponents import WaitingList
from tgbot.store.timers import SEARCH, Timer


async def pace_awaited(work: Work, user: User) -> Pace | None:
    for waiting in await work.store.get_readable(WaitingList, Pace):
        if any(seeker.id == user.id for seeker in waiting.seekers):
            return Pace(waiting.id)
    return None


async def seek(work: Work, user: User, pace: Pace) -> None:
    if await pace_awaited(work, user) is pace:
        return
    if not await has_room(work, user):
        raise Refusal(Reason.PLAYER_LIMIT)
    await stop_seeking(work, user)
    waiting = await work.store.get(WaitingList, pace) or WaitingList(id=pace)
    waiting.seekers.append(Seeker(user.id, (user.standing or NEWCOMER).points, int(work.now)))
    await _pair_off(work, waiting)


async def stop_seeking(work: Work, user: User) -> bool:
    """Returns whether they were."""
    for waiting in await work.store.get_readable(WaitingList, Pace):
        if own := [seeker for seeker in waiting.seekers if seeker.id == user.id]:
            waiting.seekers.remove(own[0])
            work.store.put(waiting)
            return True
    return False


async def game_over(work: Work, event: Ended) -> None:
    """Its two players may both be waiting, and can now be paired."""
    if event.match.mode is Mode.MATCHED:
        for waiting in await work.store.get_readable(WaitingList, Pace):
            if len(waiting.seekers) > 1:
                work.store.set_timer(Timer(SEARCH, waiting.id), int(work.now))


async def look_again(work: Work, pace: str, _moment: float) -> None:
    if waiting := await work.store.get(WaitingList, pace):
        await _pair_off(work, waiting)


async def _pair_off(work: Work, waiting: WaitingList) -> None:
    pace = Pace(waiting.id)
    first = min((seeker.since for seeker in waiting.seekers), default=work.now)
    outages = await work.store.outages_since(first)
    users = await _still_waiting(work, waiting, outages)
    for pair in matchmaking.possible_pairs(waiting.seekers, work.now):
        both = [users[seeker.id] for seeker in pair]
        if set(pair) <= set(waiting.seekers) and not await _are_playing(work, *both):
            waiting.seekers = [seeker for seeker in waiting.seekers if seeker not in pair]
            for user in both:
                await work.emit(SearchEnded(user, found=True))
            work.random.shuffle(both)
            options = Options(turn_seconds=matchmaking.TURN_SECONDS[pace])
            await begin_for(work, both, new_duel(work, both, Mode.MATCHED, options))
    work.store.put(waiting)
    if waiting.seekers:
        work.store.set_timer(
            Timer(SEARCH, pace), matchmaking.next_change(waiting.seekers, pace, work.now, outages)
        )


async def _still_waiting(work: Work, waiting: WaitingList, outages: Outages) -> dict[int, User]:
    """The others are taken off the list, and told."""
    pace, seekers, users = Pace(waiting.id), {each.id: each for each in waiting.seekers}, {}
    for user in await work.store.get_readable(User, seekers):
        is_in_time = work.now < matchmaking.lapse_of(seekers[user.id], pace, outages)
        if is_in_time and await has_room(work, user):
            users[user.id] = user
        else:
            await work.emit(SearchEnded(user, found=False))
    waiting.seekers = [seeker for seeker in waiting.seekers if seeker.id in users]
    return users


async def _are_playing(work: Work, one: User, other: User) -> bool:
    return any(match.mode is Mode.MATCHED for match in await running_together(work, one, other))
