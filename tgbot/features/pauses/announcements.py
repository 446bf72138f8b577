"""Tells the group and every player when the clocks stop, and when they go on."""

from dataclasses import replace
from functools import partial

from tgbot.chat.destinations import PAGE_SECONDS, group_chat, send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.pauses import screens
from tgbot.features.pauses.events import ClocksSwitched
from tgbot.games.announcements.players import tell_of_clock
from tgbot.store.queues.sent import LIVE_LIFETIME


async def change(work: UnitOfWork, event: ClocksSwitched) -> None:
    group, is_paused = event.group, bool(event.group.paused_until)
    # One card, which stays for as long as the pause does.
    to = group_chat(work, group, event.thread).as_card("pause", repost=True)
    to = (
        replace(to, card_seconds=LIVE_LIFETIME) if is_paused else replace(to, lifetime=PAGE_SECONDS)
    )
    send(work, to, screens.for_the_group(to.t, event.by, group.paused_until, group.quiet))
    for match in event.matches:
        headline = partial(screens.headline, by=event.by, is_paused=is_paused)
        await tell_of_clock(work, match, headline, is_running=not is_paused)
