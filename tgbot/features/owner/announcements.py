"""Tells the banned of their ban, the owners of a report, and each game of the pause."""

from functools import partial

from tgbot.chat.destinations import group_chat, private_chat, send
from tgbot.chat.profiles import Group
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.owner import screens
from tgbot.features.owner.events import Banned, PauseReached, Reported
from tgbot.games.announcements.players import tell_of_clock


async def banned(work: UnitOfWork, event: Banned) -> None:
    profile = event.profile
    to = group_chat(work, profile, None) if isinstance(profile, Group) else private_chat(profile)
    send(work, to, screens.you_are_banned(to.t, is_group=not to.is_private))


async def reported(work: UnitOfWork, event: Reported) -> None:
    for owner in [await work.user(owner_id) for owner_id in work.owner_ids]:
        to = private_chat(owner, silent=owner.quiet.covers(work.now))
        send(work, to, screens.report(to.t, event.player, event.by))


async def pause_reached(work: UnitOfWork, event: PauseReached) -> None:
    headline = partial(screens.pause_headline, has_ended=event.has_ended)
    await tell_of_clock(work, event.match, headline, is_running=event.has_ended)
