"""A group's settings, for its admins, and a user's own."""

from dataclasses import replace

from tgbot.languages import LANGUAGES
from tgbot.play.access import Actor, group_of
from tgbot.play.boards import bring_down
from tgbot.play.events import BoardTurnedOff
from tgbot.play.lobbies import defaults_of
from tgbot.play.ratings import keep_month
from tgbot.play.work import Work
from tgbot.rules.clock import HOURS, LONGEST_OWN_QUIET
from tgbot.rules.group_news import GroupNews
from tgbot.rules.options import with_choice
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Group, Match, Profile, User
from tgbot.zones import find_zone


async def administered(actor: Actor) -> Group:
    group = group_of(actor)
    if not await actor.is_admin():
        raise Refusal(Reason.ADMINS_ONLY)
    return group


async def configurable(actor: Actor) -> Group | User:
    """In private, the user's own profile; in a group, the group's, for an admin."""
    return await administered(actor) if actor.group else actor.user


async def set_default(work: Work, actor: Actor, name: str, word: str) -> Group:
    group = await administered(actor)
    group.defaults = with_choice(defaults_of(work, group), name, word)
    work.store.put(group)
    return group


async def set_news(work: Work, actor: Actor, news: GroupNews) -> Group:
    """It holds for running games too."""
    group = await administered(actor)
    group.news = news
    work.store.put(group)
    for match in await work.store.get_readable(Match, group.games):
        if news is GroupNews.BOARD and not match.board_at:
            await bring_down(work, match)
        elif news is not GroupNews.BOARD and match.board_at:
            match.board_at = 0
            work.store.put(match)
            await work.emit(BoardTurnedOff(match))
    return group


async def set_quiet_hours(work: Work, actor: Actor, start: int, end: int) -> Group | User:
    profile = await configurable(actor)
    if start not in HOURS or end not in HOURS:
        raise Refusal(Reason.MALFORMED)
    if isinstance(profile, User) and (end - start) % len(HOURS) > LONGEST_OWN_QUIET:
        raise Refusal(Reason.QUIET_TOO_LONG)
    profile.quiet = replace(profile.quiet, start=start, end=end)
    work.store.put(profile)
    return profile


async def set_zone(work: Work, actor: Actor, name: str) -> Group | User:
    """The name is as someone typed it."""
    profile = await configurable(actor)
    zone = find_zone(name)
    if zone is None:
        raise Refusal(Reason.UNKNOWN_ZONE)
    if isinstance(profile, Group):
        await keep_month(work, profile)
    else:
        profile.chose_zone = True
    profile.quiet = replace(profile.quiet, zone=zone)
    work.store.put(profile)
    return profile


async def set_language(work: Work, actor: Actor, code: str) -> Profile:
    profile = await configurable(actor)
    if code not in LANGUAGES:
        raise Refusal(Reason.MALFORMED)
    profile.language = code
    if isinstance(profile, User):
        profile.chose_language = True
    work.store.put(profile)
    return profile
