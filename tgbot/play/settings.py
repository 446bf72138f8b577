"""A group's settings, for its admins; and the language of a group or a user."""

from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from tgbot.languages import LANGUAGES
from tgbot.play.access import Actor, group_of
from tgbot.play.lobbies import defaults_of
from tgbot.play.work import Work
from tgbot.rules.clock import HOURS
from tgbot.rules.options import with_choice
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Group, Profile


async def administered(actor: Actor) -> Group:
    group = group_of(actor)
    if not await actor.is_admin():
        raise Refusal(Reason.ADMINS_ONLY)
    return group


async def configurable(actor: Actor) -> Profile:
    """In private, the user's own profile; in a group, the group's, for an admin."""
    return await administered(actor) if actor.group else actor.user


async def set_default(work: Work, actor: Actor, name: str, word: str) -> Group:
    group = await administered(actor)
    group.defaults = with_choice(defaults_of(work, group), name, word)
    work.store.put(group)
    return group


async def set_quiet_hours(work: Work, actor: Actor, start: int, end: int) -> Group:
    group = await administered(actor)
    if start not in HOURS or end not in HOURS:
        raise Refusal(Reason.MALFORMED)
    group.quiet = replace(group.quiet, start=start, end=end)
    work.store.put(group)
    return group


async def set_zone(work: Work, actor: Actor, name: str) -> Group:
    """The name is as someone typed it: a zone's, or only its city's."""
    group = await administered(actor)
    zone = _zones().get("_".join(name.casefold().split()))
    if zone is None:
        raise Refusal(Reason.UNKNOWN_ZONE)
    group.quiet = replace(group.quiet, zone=zone)
    work.store.put(group)
    return group


async def set_language(work: Work, actor: Actor, code: str) -> Profile:
    profile = await configurable(actor)
    if code not in LANGUAGES:
        raise Refusal(Reason.MALFORMED)
    profile.language = code
    work.store.put(profile)
    return profile


@cache
def _zones() -> dict[str, str]:
    """Each zone under its full name, and under its city alone."""
    zones = sorted(available_timezones())
    by_city = {zone.rpartition("/")[2].casefold(): zone for zone in zones}
    return by_city | {zone.casefold(): zone for zone in zones}
