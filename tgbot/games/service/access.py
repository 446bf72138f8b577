"""Loading games, and deciding which ones a user may see from the chat they are in."""

from collections.abc import Callable

from tgbot.chat.access import Actor, check_in_group, is_here, is_in_same_topic, profile_of_chat
from tgbot.chat.forgetting_queue import QUEUE, ForgettingQueue
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.events import StakeAsked
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal


async def load_match(work: UnitOfWork, game_id: str) -> Match:
    match = await work.store.get(Match, game_id)
    if match is None:
        is_damaged = await work.store.was_set_aside(Match.key_of(game_id))
        raise Refusal(Reason.DAMAGED if is_damaged else Reason.UNKNOWN_GAME)
    if match.game.status is not Status.RUNNING:
        # The search for someone who has used /forgetme may not have reached this game yet.
        for queue in await work.store.get_readable(ForgettingQueue, [QUEUE]):
            for wanted in queue.waiting:
                if match.id not in queue.new_games.get(wanted.id, ()):
                    match.make_anonymous(wanted.id)
    return match


def seat_in(match: Match, user_id: int) -> int:
    seat = match.seat_of(user_id)
    if seat is None:
        raise Refusal(Reason.NOT_PLAYING)
    return seat


async def has_a_stake(work: UnitOfWork, match: Match, user_id: int) -> bool:
    """Whether the user has or had a seat in the game, or gains by its result in some other way."""
    forgotten = (player.alias for player in match.scoring.forgotten_seats.values())
    if match.seat_of(user_id) is not None or work.store.alias_of(user_id) in forgotten:
        return True
    await work.emit(asked := StakeAsked(match, user_id, []))
    return bool(asked.stakes)


async def visible_match(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    """Load a game only for its own group, or for a player in private, since ids can be forged."""
    match = await load_match(work, game_id)
    if actor.group is None:
        seat_in(match, actor.user.id)
    elif not is_here(actor, match.venue):
        raise Refusal(Reason.UNKNOWN_GAME)
    return match


async def watchable_match(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    """Like `visible_match`, but a group's members can also watch its games from private chats."""
    match = await load_match(work, game_id)
    if actor.group or match.venue is None or match.seat_of(actor.user.id) is not None:
        return await visible_match(work, actor, game_id)
    is_known = await has_a_stake(work, match, actor.user.id)
    await check_in_group(work, actor, match.venue.chat, is_known=is_known)
    return match


async def running_here(work: UnitOfWork, actor: Actor) -> list[Match]:
    """This user's or this group's running games; in a forum, the topic's if it has any."""
    matches = await work.store.get_readable(Match, profile_of_chat(actor).games)
    if actor.group:  # A group does not list games that are not shown there, such as a tournament's.
        unlisted = (each for each in actor.user.games if each not in actor.group.games)
        own = await work.store.get_readable(Match, unlisted)
        matches += (m for m in own if not m.traits.shown_in_group and is_here(actor, m.venue))
    matches = [match for match in matches if match.game.status is Status.RUNNING]
    in_topic = [m for m in matches if actor.group and is_in_same_topic(actor, m.venue)]
    return in_topic or matches


async def lobbies_here(work: UnitOfWork, actor: Actor) -> list[StoredLobby]:
    """The lobbies in this group's topic; in private, those where the user is seated or invited."""
    if actor.group:
        lobbies = await work.store.get_readable(StoredLobby, actor.group.games)
        return [each for each in lobbies if is_in_same_topic(actor, each.venue)]
    return await lobbies_of(work, actor.user)


async def lobbies_of(work: UnitOfWork, user: User) -> list[StoredLobby]:
    ids = dict.fromkeys([*user.games, *user.invited_to])
    lobbies = await work.store.get_readable(StoredLobby, ids)
    return [each for each in lobbies if each.lobby.involves(user.id)]


async def matches_meant(
    work: UnitOfWork, actor: Actor, fits: Callable[[Match], bool], otherwise: Reason
) -> list[Match]:
    """The running games that fit a request which names none. Raises a `Refusal` if none fits."""
    running = await running_here(work, actor)
    if fitting := [match for match in running if fits(match)]:
        return fitting
    if not running:
        raise Refusal(Reason.NOT_BEGUN if await lobbies_here(work, actor) else Reason.NO_GAME)
    seats = [(match, match.seat_of(actor.user.id)) for match in running]
    is_out = [seat in match.game.out for match, seat in seats if seat is not None]
    raise Refusal(Reason.YOU_ARE_OUT if is_out and all(is_out) else otherwise)
