"""Each player's totals across games."""

import asyncio
from collections.abc import Iterable

from tgbot.chat.access import as_guest
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.deduction.accuracy import accuracy_of, judge
from tgbot.features.statistics.documents import Totals
from tgbot.features.statistics.rules import HeadToHead
from tgbot.games.documents.rivalry import rivals_of
from tgbot.games.events import GameScoring
from tgbot.games.service.access import seat_in
from tgbot.games.service.rivalries import rivalry_of
from tgbot.rules.lobby import Guest
from tgbot.rules.moves import Ask
from tgbot.rules.view import view_of

SHOWN, SEARCHED = 5, 50


async def records_of(
    work: UnitOfWork, user: User, group: Group | None, named: Iterable[Guest]
) -> list[HeadToHead]:
    """The user's head-to-head records against their latest opponents.

    A group sees only the `named` opponents, or else those who have played there. It never sees
    someone met only as a stranger.
    """
    ids = await work.store.latest_in(rivals_of(user.id), SEARCHED if group else SHOWN)
    rivals = await work.store.get_readable(User, ids)
    if named := list(named):
        rivals = [rival for rival in rivals if any(map(as_guest(rival).is_same, named))]
    elif group:
        rivals = [rival for rival in rivals if {group.id, group.lane} & set(rival.listed_in)]
    records: list[HeadToHead] = []
    for rival in rivals:
        rivalry = await rivalry_of(work, user.id, rival.id)
        if len(records) < SHOWN and not (group and rivalry.met_as):
            wins = (rivalry.wins.get(each.id, 0) for each in (user, rival))
            records.append(HeadToHead(rivalry.met_as.get(rival.id, rival.name), *wins))
    return records


async def count_result(work: UnitOfWork, event: GameScoring) -> None:
    match, game = event.match, event.match.game
    if not (game.was_played_out and match.traits.in_statistics):
        return
    for user in await work.people_in(match.players):
        seat = seat_in(match, user.id)
        asked = sum(isinstance(move, Ask) and move.player == seat for move, _ in game.history)
        judged = await asyncio.to_thread(judge, view_of(game), seat, match.helped_moves())
        totals, accuracy = Totals.of(user), accuracy_of(judged)
        totals.stats = totals.stats.after(
            won=seat == game.winner, questions=asked, accuracy=accuracy
        )
        work.store.put(user)
