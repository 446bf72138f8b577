"""The record of the duels between two people, wherever they were played."""

from collections.abc import Iterable

from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.documents.rivalry import Rivalry, rivals_of
from tgbot.games.events import GameScoring
from tgbot.store.search import FOUND_AT_ONCE, Wanted


async def rivalry_of(work: UnitOfWork, one: int, other: int) -> Rivalry:
    rivalry_id = Rivalry.id_of(one, other)
    return await work.store.get(Rivalry, rivalry_id) or Rivalry(id=rivalry_id)


async def count_result(work: UnitOfWork, event: GameScoring) -> None:
    match = event.match
    if not (_is_duel(match) and match.game.was_played_out):
        return
    ids = [player.id for player in match.players]
    rivalry = await rivalry_of(work, *ids)
    are_strangers = match.traits.among_strangers and (rivalry.met_as or not rivalry.wins)
    rivalry.met_as = {player.id: player.name for player in match.players if are_strangers}
    if (winner := match.game.winner) is not None:
        match.scoring.losses_before = _lost_in_a_row(rivalry, ids[winner], ids[1 - winner])
        losses = _lost_in_a_row(rivalry, ids[1 - winner], ids[winner]) + 1
        rivalry.lost_in_a_row = {ids[1 - winner]: losses}
    match.scoring.duels_won = tuple(
        rivalry.wins.get(user_id, 0) + (seat == match.game.winner)
        for seat, user_id in enumerate(ids)
    )
    rivalry.wins = dict(zip(ids, match.scoring.duels_won, strict=True))
    work.store.put(rivalry)
    work.store.put(match)
    for one, other in (ids, ids[::-1]):
        work.store.add_to(rivals_of(one), str(other))


async def rivalry_ids(work: UnitOfWork, user: User, most: int = FOUND_AT_ONCE) -> list[str]:
    """The ids of the user's most recent rivalries."""
    rivals = await work.store.latest_in(rivals_of(user.id), most)
    return [Rivalry.id_of(user.id, int(rival)) for rival in rivals if rival.isdecimal()]


async def forget(work: UnitOfWork, rivalry: Rivalry, wanted: Wanted) -> None:
    pair = rivalry.id.split(":")
    if str(wanted.id) in pair:
        work.store.delete(rivalry)
        unlist(work, pair, wanted.id)


def unlist(work: UnitOfWork, rivals: Iterable[str], user_id: int) -> None:
    for rival in rivals:
        work.store.remove_from(rivals_of(int(rival)), str(user_id))


def _lost_in_a_row(rivalry: Rivalry, user_id: int, rival: int) -> int:
    has_won = rivalry.wins.get(user_id)
    return rivalry.lost_in_a_row.get(user_id, 0) if has_won else rivalry.wins.get(rival, 0)


def _is_duel(match: Match) -> bool:
    return [player.is_user for player in match.players] == [True, True]
