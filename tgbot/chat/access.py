"""Who is making a request, from which chat, and whether they are a member or admin of a group."""

from typing import Protocol

from msgspec.structs import replace

from tgbot.chat.groups import is_seen_in
from tgbot.chat.profiles import Group, Profile, User, Venue, topic_of
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.lobby import Guest
from tgbot.rules.refusal import Reason, Refusal


class Actor(Protocol):
    """Whoever makes a request, and the chat it comes from. `UpdateContext` implements this."""

    user: User
    group: Group | None
    """None if the request comes from the user's private chat."""
    thread: int | None
    anonymous: bool
    """The message was sent on behalf of a chat, so `user` is only a placeholder."""

    async def is_admin(self) -> bool:
        """Whether the actor is an admin of the group that the request comes from."""

    async def is_admin_of(self, chat: int) -> bool: ...

    async def is_member_of(self, chat: int) -> bool | None:
        """Whether the actor is in that group, or None if Telegram will not say."""


def profile_of_chat(actor: Actor) -> Profile:
    """The profile of the chat that the request comes from: the group's, or else the user's."""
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


def is_in_same_topic(actor: Actor, venue: Venue | None) -> bool:
    """Whether the venue is in the actor's forum topic. Does not check that the group is theirs."""
    return venue is not None and venue.topic == topic_of(actor.thread)


async def administers(actor: Actor, chat: int) -> bool:
    """Whether the actor is an admin of `chat`. If they act in a group, `chat` must be that one."""
    return await (actor.is_admin() if actor.group else actor.is_admin_of(chat))


async def check_in_group(work: UnitOfWork, actor: Actor, chat: int, *, is_known: bool) -> None:
    """Refuse a private request about a group, as by a forwarded link, unless it is from a member.

    If Telegram will not say who is a member, the actor must have tapped or written there recently,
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
    """The new venue for a card that is being reposted, or None if it stays where it is.

    In a channel's discussion group, a participant can move the card under another post. It never
    moves from a post to the group itself, which shows all comments anyway.
    """
    if venue is None or actor.thread in (None, venue.thread) or not is_in_same_topic(actor, venue):
        return None
    return replace(venue, thread=actor.thread) if takes_part or venue.thread is None else None
