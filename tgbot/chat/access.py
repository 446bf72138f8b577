"""Who is making a request, from which chat, and what they are in that group."""

from typing import Protocol

from msgspec.structs import replace

from tgbot.chat.groups import is_seen_in
from tgbot.chat.profiles import Group, Profile, User, Venue, topic_of
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.lobby import Guest
from tgbot.rules.refusal import Reason, Refusal


class Actor(Protocol):
    """Someone who asks for something, and where. Any transport can supply one."""

    user: User
    group: Group | None
    """None in their private chat."""
    thread: int | None
    anonymous: bool
    """They speak as a chat, so `user` is only a stand-in."""

    async def is_admin(self) -> bool:
        """Of the group that they are acting in."""

    async def is_admin_of(self, chat: int) -> bool: ...

    async def is_member_of(self, chat: int) -> bool | None:
        """None if that cannot be found out."""


def host_of(actor: Actor) -> Profile:
    """Whose chat this is."""
    return actor.group or actor.user


def person(actor: Actor) -> User:
    if actor.anonymous:
        raise Refusal(Reason.ANONYMOUS)
    return actor.user


def as_guest(user: User) -> Guest:
    return Guest(user.id, user.name, user.username)


def group_of(actor: Actor) -> Group:
    if actor.group is None:
        raise Refusal(Reason.GROUPS_ONLY)
    return actor.group


def is_here(actor: Actor, venue: Venue | None) -> bool:
    group = actor.group
    return bool(group and venue and venue.chat in (group.id, group.moved_from))


def is_in_sight(actor: Actor, venue: Venue | None) -> bool:
    """Whether it is in the actor's topic, given that it is in their group."""
    return venue is not None and venue.topic == topic_of(actor.thread)


async def administers(actor: Actor, chat: int) -> bool:
    """Whether they are an admin of that group, which is the one that they act in if any is."""
    return await (actor.is_admin() if actor.group else actor.is_admin_of(chat))


async def check_in_group(work: UnitOfWork, actor: Actor, chat: int, *, is_known: bool) -> None:
    """For a request about a group that comes from a private chat, as by a forwarded link.

    If Telegram will not say who is a member, the actor must lately have tapped or written there,
    or be `is_known` there and not have left.
    """
    if actor.group:
        return
    is_member = await actor.is_member_of(chat)
    if is_member is False:
        raise Refusal(Reason.NOT_IN_GROUP)
    is_present = await is_seen_in(work, await work.group(chat), actor.user.id)
    if not (is_member or is_present or (is_known and is_present is None)):
        raise Refusal(Reason.NOT_SEEN_IN_GROUP)


async def administered(actor: Actor) -> Group:
    group = group_of(actor)
    if not await actor.is_admin():
        raise Refusal(Reason.ADMINS_ONLY)
    return group


def venue_here(actor: Actor, venue: Venue | None, *, takes_part: bool) -> Venue | None:
    """Where a card that is posted again should go, if it should move.

    In a channel's discussion group, someone who takes part can bring it under another post. It
    never moves from a post to the group itself, which shows all comments anyway.
    """
    if venue is None or actor.thread in (None, venue.thread) or not is_in_sight(actor, venue):
        return None
    return replace(venue, thread=actor.thread) if takes_part or venue.thread is None else None
