"""Pausing and resuming all of a group's clocks."""

from collections.abc import Iterator

from tgbot.chat.access import Actor, administered, person
from tgbot.chat.profiles import Group
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.pauses.documents import Pauses
from tgbot.features.pauses.events import ClocksSwitched
from tgbot.features.pauses.rules import IN_DAYS, PauseReason, latest_end
from tgbot.games.events import DeadlineMoved
from tgbot.games.service import clock
from tgbot.games.service.groups import running_games_of
from tgbot.rules.clock import DAY
from tgbot.rules.player import Player
from tgbot.rules.refusal import Refusal
from tgbot.store.timers import Timer

PAUSE = "pause"
"""The kind of timer that ends a pause which has lasted as long as it may."""


async def pause(work: UnitOfWork, actor: Actor) -> None:
    group, admin = await administered(actor), person(actor)
    if group.paused_until:
        raise Refusal(PauseReason.ALREADY_PAUSED)
    pauses = Pauses.of(group)
    pauses.spans = [span for span in pauses.spans if span[1] > work.now - IN_DAYS * DAY]
    pauses.paused_at, until = int(work.now), latest_end(pauses.spans, work.now)
    work.store.set_timer(_timer_of(group), until)
    await _set(work, group, until, Player(admin.id, admin.name), actor.thread)


async def resume(work: UnitOfWork, actor: Actor) -> None:
    group, admin = await administered(actor), person(actor)
    if not group.paused_until:
        raise Refusal(PauseReason.NOT_PAUSED)
    work.store.clear_timer(_timer_of(group))
    await _end(work, group, Player(admin.id, admin.name), actor.thread)


async def run_out(work: UnitOfWork, chat: str, _moment: float) -> None:
    if (group := await work.group(int(chat))).paused_until:
        await _end(work, group, None, None)


def timers_of(_: UnitOfWork, group: Group) -> Iterator[tuple[Timer, float]]:
    if group.paused_until:
        yield _timer_of(group), group.paused_until


def _timer_of(group: Group) -> Timer:
    return Timer(PAUSE, str(group.lane))


async def _end(work: UnitOfWork, group: Group, by: Player | None, thread: int | None) -> None:
    pauses = Pauses.of(group)
    pauses.spans.append((pauses.paused_at, min(int(work.now), group.paused_until)))
    pauses.paused_at = 0
    await _set(work, group, 0, by, thread)


async def _set(
    work: UnitOfWork, group: Group, until: int, by: Player | None, thread: int | None
) -> None:
    group.paused_until = until
    work.store.put(group)
    matches = await running_games_of(work, group)
    # Time added to a nearly spent clock counts too, or brief pauses could hold a turn for ever.
    if gained := int(max((clock.pause(work, match, until) for match in matches), default=0)):
        Pauses.of(group).spans.append((int(work.now), int(work.now) + gained))
    for match in matches:
        await work.emit(DeadlineMoved(match))
    await work.emit(ClocksSwitched(group, matches, by, thread))
