"""A new game's id and mascot, and the limits on how many games a user or a group may have."""

import secrets
import string

from tgbot.chat.profiles import Group, Profile, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.counts import DailyCount
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.documents.stored_game import StoredGame
from tgbot.rules.digests import keyed
from tgbot.rules.mascots import MASCOTS
from tgbot.rules.player import (
    GAME_ID_LENGTH,
    MAX_GAMES_PER_GROUP,
    MAX_GAMES_PER_OPENER,
    MAX_GAMES_PER_PLAYER,
)
from tgbot.rules.refusal import Reason, Refusal

_COUNT_ID_LENGTH = 20


def new_id() -> str:
    return "".join(
        secrets.choice(string.ascii_lowercase + string.digits) for _ in range(GAME_ID_LENGTH)
    )


def free_mascot(work: UnitOfWork, *profiles: Profile) -> str:
    """A mascot that none of the profiles is using; failing that, one that the first is not."""
    free = list(MASCOTS)
    for profile in profiles:
        free = [mascot for mascot in free if mascot not in profile.games.values()] or free
    return work.random.choice(free)


async def add_to_profile(work: UnitOfWork, profile: Profile, game: StoredGame) -> None:
    """Add a game to a user's or a group's list, within the limit."""
    is_exempt = isinstance(game, Match) and not game.traits.counts_to_limits
    if not (is_exempt or await has_room(work, profile)):
        reason = Reason.GROUP_LIMIT if isinstance(profile, Group) else Reason.PLAYER_LIMIT
        raise Refusal(reason, _limit_of(profile))
    profile.games[game.id] = game.mascot
    work.store.put(profile)


async def has_room(work: UnitOfWork, profile: Profile) -> bool:
    """Whether one more game fits. If the list looks full, drop the games that no longer exist."""
    limit = _limit_of(profile)
    if len(profile.games) < limit:
        return True
    matches = await work.store.get_readable(Match, profile.games)
    lobbies = await work.store.get_readable(StoredLobby, profile.games)
    profile.games = {game.id: game.mascot for game in (*matches, *lobbies)}
    return len(lobbies) + sum(match.traits.counts_to_limits for match in matches) < limit


async def count_for_opener(work: UnitOfWork, group: Group, opener: User, game_id: str) -> None:
    """Count a game against its opener until it ends, even if they leave it or use /forgetme."""
    alias = work.store.alias_of(opener.id)
    own = [each for each in group.games if group.openers.get(each) == alias]
    # A game that was set aside as damaged never ends, so count only those that still exist.
    if len(own) >= MAX_GAMES_PER_OPENER:
        own = [
            g.id for kind in (Match, StoredLobby) for g in await work.store.get_readable(kind, own)
        ]
    if len(own) >= MAX_GAMES_PER_OPENER:
        raise Refusal(Reason.OPENER_LIMIT, limit=MAX_GAMES_PER_OPENER)
    group.openers[game_id] = alias
    work.store.put(group)


def _limit_of(profile: Profile) -> int:
    return MAX_GAMES_PER_GROUP if isinstance(profile, Group) else MAX_GAMES_PER_PLAYER


async def daily_count(work: UnitOfWork, *what: str) -> DailyCount:
    """The counter of a daily limit. `what` names the limit, the day and the hashed ids."""
    count_id = keyed(*what)[:_COUNT_ID_LENGTH]
    return await work.store.get(DailyCount, count_id) or DailyCount(id=count_id)
