"""The record of the duels between two people, wherever they were played."""

from collections.abc import Iterable

from tgbot.play.access import as_guest
from tgbot.play.events import Ended
from tgbot.play.work import Work
from tgbot.rules.lobby import Guest
from tgbot.rules.scores import HeadToHead
from tgbot.store import indexes
from tgbot.store.documents import Group, Match, User
from tgbot.store.opponents import Rivalry

SHOWN, SEARCHED = 5, 50


async def rivalry_of(work: Work, one: int, other: int) -> Rivalry:
    rivalry_id = Rivalry.id_of(one, other)
    return await work.store.get(Rivalry, rivalry_id) or Rivalry(id=rivalry_id)


async def count_result(work: Work, event: Ended) -> None:
    match = event.match
    if not (_is_duel(match) and match.game.was_played_out):
        return
    ids = [player.id for player in match.players]
    rivalry = await rivalry_of(work, *ids)
    are_strangers = match.traits.among_strangers and (rivalry.met_as or not rivalry.wins)
    rivalry.met_as = {player.id: player.name for player in match.players if are_strangers}
    match.duels_won = tuple(
        rivalry.wins.get(user_id, 0) + (seat == match.game.winner)
        for seat, user_id in enumerate(ids)
    )
    rivalry.wins = dict(zip(ids, match.duels_won, strict=True))
    work.store.put(rivalry)
    work.store.put(match)
    for one, other in (ids, ids[::-1]):
        work.store.add_to(indexes.rivals(one), str(other))


async def records_of(
    work: Work, user: User, group: Group | None = None, named: Iterable[Guest] = ()
) -> list[HeadToHead]:
    """Against their latest opponents. A group gets those named, or else its own; no stranger."""
    ids = await work.store.latest_in(indexes.rivals(user.id), SEARCHED if group else SHOWN)
    rivals = await work.store.get_readable(User, ids)
    if named := list(named):
        rivals = [rival for rival in rivals if any(map(as_guest(rival).is_same, named))]
    elif group:
        rivals = [rival for rival in rivals if {group.id, group.lane} & set(rival.rated_in)]
    records: list[HeadToHead] = []
    for rival in rivals:
        rivalry = await rivalry_of(work, user.id, rival.id)
        if len(records) < SHOWN and not (group and rivalry.met_as):
            wins = (rivalry.wins.get(each.id, 0) for each in (user, rival))
            records.append(HeadToHead(rivalry.met_as.get(rival.id, rival.name), *wins))
    return records


def forget(work: Work, rivalry: Rivalry, user_id: int) -> None:
    pair = rivalry.id.split(":")
    if str(user_id) in pair:
        work.store.delete(rivalry)
        unlist(work, pair, user_id)


def unlist(work: Work, rivals: Iterable[str], user_id: int) -> None:
    for rival in rivals:
        work.store.remove_from(indexes.rivals(int(rival)), str(user_id))


def _is_duel(match: Match) -> bool:
    return [player.is_user for player in match.players] == [True, True]
