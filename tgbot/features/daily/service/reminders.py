"""Players' daily reminders (nudges) and groups' morning cards. Each stops if ignored a week."""

from collections.abc import Iterator
from datetime import date

from tgbot.chat.access import Actor, administered
from tgbot.chat.events import GroupBanned, PostRefused, UserForgotten
from tgbot.chat.profiles import Group, User, topic_of
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.daily.documents import DailyPlayer, MorningCard
from tgbot.features.daily.events import NudgeDue
from tgbot.features.daily.rules import IGNORED_DAYS, days_between, is_excused
from tgbot.features.daily.service.leaderboards import card_name, post_card
from tgbot.features.daily.service.tries import has_tried
from tgbot.rules.clock import DAY, HOUR, MINUTE, ONE_DAY, QuietHours, day_of, start_of
from tgbot.store.timers import Timer

NUDGE = "nudge"
"""The timer that reminds a player of the day's code."""

MORNING = "morning"
"""The timer that posts a group's daily card."""


MORNING_HOUR, NOON, EVENING_HOUR = 8, 12, 18

RETRY_SECONDS = 30 * MINUTE

LAST_CALL_SECONDS = 2 * HOUR
"""A reminder is set for at least this long before the day ends."""


def set_nudge(work: UnitOfWork, user: User, *, wanted: bool) -> None:
    """Set the reminder for this time of day, which suits the player and spreads the load."""
    DailyPlayer.of(user).nudges_since = day_of(work.now) if wanted else None
    work.store.put(user)
    if wanted:
        last_call = start_of(day_of(work.now) + 2 * ONE_DAY) - LAST_CALL_SECONDS
        work.store.set_timer(Timer(NUDGE, str(user.id)), min(int(work.now) + DAY, last_call))
    else:
        work.store.clear_timer(Timer(NUDGE, str(user.id)))


async def nudge(work: UnitOfWork, user_id: str, moment: float) -> None:
    user = await work.store.get(User, user_id)
    if user is None or (since := DailyPlayer.of(user).nudges_since) is None:
        return
    days_left = await days_to_go(work, since)
    if days_left < 0 or not user.reachable:
        set_nudge(work, user, wanted=False)
        return
    work.store.set_timer(Timer(NUDGE, user_id), moment + DAY * (1 + (work.now - moment) // DAY))
    if not has_tried(work, user):
        work.store.in_bulk = True
        await work.emit(NudgeDue(user, is_last=not days_left))


async def set_mornings(work: UnitOfWork, actor: Actor, *, wanted: bool) -> Group:
    group = await administered(actor)
    MorningCard.of(group).since = day_of(work.now) if wanted else None
    MorningCard.of(group).thread = (topic_of(actor.thread) or None) if wanted else None
    work.store.put(group)
    if wanted:
        work.store.set_timer(Timer(MORNING, str(group.lane)), next_morning(work, group))
    else:
        work.store.clear_timer(Timer(MORNING, str(group.lane)))
    return group


async def morning(work: UnitOfWork, chat: str, _moment: float) -> None:
    group = await work.group(int(chat))
    wish = MorningCard.of(group)
    if wish.since is None:
        return
    if await days_to_go(work, wish.since) < 0:
        wish.since = None
        work.store.put(group)
        return
    work.store.set_timer(Timer(MORNING, str(group.lane)), next_morning(work, group))
    work.store.in_bulk = True
    await post_card(work, group, wish.thread)


async def card_refused(work: UnitOfWork, event: PostRefused) -> None:
    """Retry the morning card later: admins may lock a group overnight, and no update says when."""
    group, again = event.group, work.now + RETRY_SECONDS
    is_new_card = not event.is_update and event.post.card == card_name(day_of(work.now))
    is_morning = MORNING_HOUR <= group.quiet.local(again).hour < NOON
    if MorningCard.of(group).since and is_new_card and is_morning:
        work.store.set_timer(Timer(MORNING, str(group.lane)), again)


async def forget(work: UnitOfWork, event: UserForgotten) -> None:
    set_nudge(work, event.user, wanted=False)


def user_timers(work: UnitOfWork, user: User) -> Iterator[tuple[Timer, float]]:
    """The timer that replaces a lost one. The original hour is unknown, so use Tehran's evening."""
    if DailyPlayer.of(user).nudges_since:
        yield Timer(NUDGE, str(user.id)), _next_time(work, QuietHours(), EVENING_HOUR, user.id)


def group_timers(work: UnitOfWork, group: Group) -> Iterator[tuple[Timer, float]]:
    if MorningCard.of(group).since:
        yield Timer(MORNING, str(group.lane)), next_morning(work, group)


async def days_to_go(work: UnitOfWork, last_heeded: date) -> int:
    """Days until an ignored reminder stops (0 on the last), not counting outage days."""
    today, outages = day_of(work.now), await work.store.outages_since(start_of(last_heeded))
    excused = sum(is_excused(day, outages) for day in days_between(last_heeded, today))
    return IGNORED_DAYS - (today - last_heeded).days + excused


def next_morning(work: UnitOfWork, group: Group) -> float:
    return _next_time(work, group.quiet, MORNING_HOUR, group.lane)


def _next_time(work: UnitOfWork, zone: QuietHours, hour: int, chat: int) -> float:
    """The next occurrence of `hour`, plus a fixed offset for each chat to spread the load."""
    today = zone.local(work.now).date()
    times = (zone.moment(day, hour) + abs(chat) % HOUR for day in (today, today + ONE_DAY))
    return next(moment for moment in times if moment > work.now)


async def group_banned(work: UnitOfWork, event: GroupBanned) -> None:
    MorningCard.of(event.group).since = None
    work.store.put(event.group)
    work.store.clear_timer(Timer(MORNING, str(event.group.lane)))
