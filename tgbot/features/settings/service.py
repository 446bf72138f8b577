"""A group's settings, for its admins, and a user's own."""

from dataclasses import replace
from enum import auto

from tgbot.chat.access import Actor, administered
from tgbot.chat.events import ZoneChanging
from tgbot.chat.groups import defaults_of
from tgbot.chat.profiles import Group, Profile, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.settings.documents import ZoneQuestion
from tgbot.games.documents.match import Match
from tgbot.games.events import BoardTurnedOff
from tgbot.games.service.boards import repost
from tgbot.games.service.clock import follow_new_hours
from tgbot.games.service.players import seats_of
from tgbot.rules.clock import HOURS, LONGEST_OWN_QUIET
from tgbot.rules.group_news import GroupNews
from tgbot.rules.options import with_choice
from tgbot.rules.refusal import Reason, Refusal, RefusalReason
from tgbot.util.languages import LANGUAGES
from tgbot.util.zones import find_zone


class SettingsReason(RefusalReason):
    UNKNOWN_ZONE = auto()
    QUIET_TOO_LONG = auto()


async def configurable(actor: Actor) -> Group | User:
    """In private, the user's own profile; in a group, the group's, for an admin."""
    return await administered(actor) if actor.group else actor.user


async def set_default(work: UnitOfWork, actor: Actor, name: str, word: str) -> Group:
    group = await administered(actor)
    group.defaults = with_choice(defaults_of(work, group), name, word)
    work.store.put(group)
    return group


async def set_news(work: UnitOfWork, actor: Actor, news: GroupNews) -> Group:
    """Set how much the group is shown of its games, including the running ones."""
    group = await administered(actor)
    group.news = news
    work.store.put(group)
    for match in await work.store.get_readable(Match, group.games):
        if news is GroupNews.BOARD and not match.display.board_at:
            await repost(work, match)
        elif news is not GroupNews.BOARD and match.display.board_at:
            match.display.board_at = 0
            work.store.put(match)
            await work.emit(BoardTurnedOff(match))
    return group


async def set_quiet_hours(work: UnitOfWork, actor: Actor, start: int, end: int) -> Group | User:
    profile = await configurable(actor)
    if start not in HOURS or end not in HOURS:
        raise Refusal(Reason.MALFORMED)
    if isinstance(profile, User) and (end - start) % len(HOURS) > LONGEST_OWN_QUIET:
        raise Refusal(SettingsReason.QUIET_TOO_LONG, limit=LONGEST_OWN_QUIET)
    profile.quiet = replace(profile.quiet, start=start, end=end)
    work.store.put(profile)
    return profile


async def set_zone(work: UnitOfWork, actor: Actor, name: str) -> Group | User:
    """Set the time zone from a place name or an offset, as the user typed it."""
    profile = await configurable(actor)
    zone = find_zone(name)
    if zone is None:
        raise Refusal(SettingsReason.UNKNOWN_ZONE)
    if isinstance(profile, Group):
        await work.emit(ZoneChanging(profile))
    profile.quiet = replace(profile.quiet, zone=zone)
    work.store.put(profile)
    if isinstance(profile, User) and not profile.chose_zone:
        # A first choice applies to running turns, or the one that asked for it could be lost.
        profile.chose_zone = True
        for match, seat in await seats_of(work, profile):
            if _is_slow(match) and seat == match.game.turn and match.quiet != profile.quiet:
                await follow_new_hours(work, match)
    return profile


async def should_ask_zone(work: UnitOfWork, match: Match, user_id: int, *, again: bool) -> bool:
    """Whether to ask a player where they are: once, and `again` until they have said."""
    for user in await work.store.get_readable(User, [user_id] if _is_slow(match) else []):
        question = ZoneQuestion.of(user)
        if not user.chose_zone and (again or not question.was_asked_zone):
            question.was_asked_zone = True
            work.store.put(user)
            return True
    return False


def _is_slow(match: Match) -> bool:
    return match.traits.has_turn_clock and match.traits.misses_turns and match.clock.is_long


async def set_language(work: UnitOfWork, actor: Actor, code: str) -> Profile:
    profile = await configurable(actor)
    if code not in LANGUAGES:
        raise Refusal(Reason.MALFORMED)
    profile.language = code
    if isinstance(profile, User):
        profile.chose_language = True
    work.store.put(profile)
    return profile
