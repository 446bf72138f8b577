"""A player's daily nudge and a group's morning card. Either stops if it is ignored for a week."""

from datetime import date

from tgbot.play.access import Actor
from tgbot.play.daily import has_tried
from tgbot.play.events import NudgeDue
from tgbot.play.rankings import card_name, post_card
from tgbot.play.settings import administered
from tgbot.play.work import Work
from tgbot.rules.clock import DAY, HOUR, MINUTE, QuietHours
from tgbot.rules.daily import IGNORED_DAYS, ONE_DAY, day_of, days_between, is_excused, start_of
from tgbot.store.documents import Group, User, topic_of
from tgbot.store.timers import MORNING, NUDGE, Timer

MORNING_HOUR, NOON, EVENING_HOUR = 8, 12, 18
RETRY_SECONDS = 30 * MINUTE
LAST_CALL_SECONDS = 2 * HOUR
"""No nudge comes later than this before the day's code gives way to the next."""


def set_nudge(work: Work, user: User, *, wanted: bool) -> None:
    """It comes at the hour when it was asked for, which suits its player and spreads the load."""
    user.nudges_since = day_of(work.now) if wanted else None
    work.store.put(user)
    if wanted:
        last_call = start_of(day_of(work.now) + 2 * ONE_DAY) - LAST_CALL_SECONDS
        work.store.set_timer(Timer(NUDGE, str(user.id)), min(int(work.now) + DAY, last_call))
    else:
        work.store.clear_timer(Timer(NUDGE, str(user.id)))


async def nudge(work: Work, user_id: str, moment: float) -> None:
    user = await work.store.get(User, user_id)
    if user is None or user.nudges_since is None:
        return
    days_left = await days_to_go(work, user.nudges_since)
    if days_left < 0 or not user.reachable:
        set_nudge(work, user, wanted=False)
        return
    work.store.set_timer(Timer(NUDGE, user_id), moment + DAY * (1 + (work.now - moment) // DAY))
    if not has_tried(work, user):
        work.store.in_bulk = True
        await work.emit(NudgeDue(user, is_last=not days_left))


async def set_mornings(work: Work, actor: Actor, *, wanted: bool) -> Group:
    group = await administered(actor)
    group.mornings_since = day_of(work.now) if wanted else None
    group.daily_thread = (topic_of(actor.thread) or None) if wanted else None
    work.store.put(group)
    if wanted:
        work.store.set_timer(Timer(MORNING, str(group.lane)), next_morning(work, group))
    else:
        work.store.clear_timer(Timer(MORNING, str(group.lane)))
    return group


async def morning(work: Work, chat: str, _moment: float) -> None:
    group = await work.group(int(chat))
    if group.mornings_since is None:
        return
    if await days_to_go(work, group.mornings_since) < 0:
        group.mornings_since = None
        work.store.put(group)
        return
    work.store.set_timer(Timer(MORNING, str(group.lane)), next_morning(work, group))
    work.store.in_bulk = True
    await post_card(work, group, group.daily_thread)


def card_refused(work: Work, group: Group, card: str) -> None:
    """Many groups are locked for the night, and no update tells when that ends."""
    again = work.now + RETRY_SECONDS
    is_morning = MORNING_HOUR <= group.quiet.local(again).hour < NOON
    if group.mornings_since and is_morning and card == card_name(day_of(work.now)):
        work.store.set_timer(Timer(MORNING, str(group.lane)), again)


async def days_to_go(work: Work, last_heeded: date) -> int:
    """0 on the last day that it comes. Days that an outage took do not count."""
    today, outages = day_of(work.now), await work.store.outages_since(start_of(last_heeded))
    excused = sum(is_excused(day, outages) for day in days_between(last_heeded, today))
    return IGNORED_DAYS - (today - last_heeded).days + excused


def next_morning(work: Work, group: Group) -> float:
    return _next_time(work, group.quiet, MORNING_HOUR, group.lane)


def next_evening(work: Work, user: User) -> float:
    """In Tehran. It is for a nudge whose own hour was lost with its timer."""
    return _next_time(work, QuietHours(), EVENING_HOUR, user.id)


def _next_time(work: Work, zone: QuietHours, hour: int, chat: int) -> float:
    """Each chat has a second of its own within the hour, so that few fall due together."""
    today = zone.local(work.now).date()
    times = (zone.moment(day, hour) + abs(chat) % HOUR for day in (today, today + ONE_DAY))
    return next(moment for moment in times if moment > work.now)
