"""Who is acting, and which games they may see from where they are."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.lobby import Guest
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Group, Match, OpenLobby, Profile, User, Venue, topic_of
from tgbot.store.tournaments import Contest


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


def seat_in(match: Match, user_id: int) -> int:
    seat = match.seat_of(user_id)
    if seat is None:
        raise Refusal(Reason.NOT_PLAYING)
    return seat


def is_here(actor: Actor, venue: Venue | None) -> bool:
    group = actor.group
    return bool(group and venue and venue.chat in (group.id, group.moved_from))


def is_in_sight(actor: Actor, venue: Venue | None) -> bool:
    """Whether it is in the actor's topic, given that it is in their group."""
    return venue is not None and venue.topic == topic_of(actor.thread)


def bring_here(
    work: Work, actor: Actor, game: Match | OpenLobby | Contest, *, takes_part: bool
) -> None:
    """Before its card is posted afresh, which may be under another of a channel's posts.

    Only someone who takes part moves it from under its post, and never to the group itself, which
    shows all comments anyway.
    """
    venue = game.venue
    if venue is None or actor.thread in (None, venue.thread) or not is_in_sight(actor, venue):
        return
    if takes_part or venue.thread is None:
        game.venue = replace(venue, thread=actor.thread)
        work.store.put(game)


async def administers(actor: Actor, chat: int) -> bool:
    """Whether they are an admin of that group, which is the one that they act in if any is."""
    return await (actor.is_admin() if actor.group else actor.is_admin_of(chat))


def has_entered(work: Work, contest: Contest, user_id: int) -> bool:
    """Even if they have withdrawn, or used /forgetme, since it began."""
    was_forgotten = work.store.alias_of(user_id) in contest.forgotten
    return was_forgotten or contest.tournament.has_entered(user_id)


async def has_a_stake(work: Work, match: Match, user_id: int) -> bool:
    """They have or had a seat in the game, or have entered its tournament."""
    was_seated = work.store.alias_of(user_id) in (p.alias for p in match.forgotten_seats.values())
    contests = await work.store.get_readable(Contest, filter(None, [match.tournament]))
    is_entrant = any(has_entered(work, contest, user_id) for contest in contests)
    return was_seated or is_entrant or match.seat_of(user_id) is not None


async def check_in_group(work: Work, actor: Actor, chat: int, *, is_known: bool = False) -> None:
    """For a request about a group that comes from a private chat, as by a forwarded link.

    If Telegram will not say who is a member, the actor must lately have tapped or written there,
    or be `is_known` there and not have left.
    """
    if actor.group:
        return
    is_member = await actor.is_member_of(chat)
    if is_member is False:
        raise Refusal(Reason.NOT_IN_GROUP)
    is_present = await work.store.is_present((await work.group(chat)).lane, actor.user.id)
    if not (is_member or is_present or (is_known and is_present is None)):
        raise Refusal(Reason.NOT_SEEN_IN_GROUP)


async def visible_match(work: Work, actor: Actor, game_id: str) -> Match:
    """Ids can be forged, so a group sees only its own games, and a private chat its owner's."""
    match = await work.match(game_id)
    if actor.group is None:
        seat_in(match, actor.user.id)
    elif not is_here(actor, match.venue):
        raise Refusal(Reason.UNKNOWN_GAME)
    return match


async def watchable_match(work: Work, actor: Actor, game_id: str) -> Match:
    """Like `visible_match`, but a group's members can also watch its games from private chats."""
    match = await work.match(game_id)
    if actor.group or match.venue is None or match.seat_of(actor.user.id) is not None:
        return await visible_match(work, actor, game_id)
    is_known = await has_a_stake(work, match, actor.user.id)
    await check_in_group(work, actor, match.venue.chat, is_known=is_known)
    return match


async def running_here(work: Work, actor: Actor) -> list[Match]:
    """This user's or this group's running games; in a forum, the topic's if it has any."""
    matches = await work.store.get_readable(Match, host_of(actor).games)
    if actor.group and actor.group.tournament:  # A group lists none of those games.
        own = await work.store.get_readable(Match, actor.user.games)
        matches += (match for match in own if match.tournament == actor.group.tournament)
    matches = [match for match in matches if match.game.status is Status.RUNNING]
    in_topic = [m for m in matches if actor.group and is_in_sight(actor, m.venue)]
    return in_topic or matches


async def lobbies_here(work: Work, actor: Actor) -> list[OpenLobby]:
    """This group's in this topic; in private, those where the user is seated or awaited."""
    if actor.group:
        lobbies = await work.store.get_readable(OpenLobby, actor.group.games)
        return [each for each in lobbies if is_in_sight(actor, each.venue)]
    return await lobbies_of(work, actor.user)


async def lobbies_of(work: Work, user: User) -> list[OpenLobby]:
    ids = dict.fromkeys([*user.games, *user.invited_to])
    lobbies = await work.store.get_readable(OpenLobby, ids)
    return [each for each in lobbies if each.lobby.involves(user.id)]


async def matches_meant(
    work: Work, actor: Actor, fits: Callable[[Match], bool], otherwise: Reason
) -> list[Match]:
    """The games that a request could mean if it names none: at least one."""
    running = await running_here(work, actor)
    if fitting := [match for match in running if fits(match)]:
        return fitting
    if not running:
        raise Refusal(Reason.NOT_BEGUN if await lobbies_here(work, actor) else Reason.NO_GAME)
    seats = [(match, match.seat_of(actor.user.id)) for match in running]
    is_out = [seat in match.game.out for match, seat in seats if seat is not None]
    raise Refusal(Reason.YOU_ARE_OUT if is_out and all(is_out) else otherwise)
