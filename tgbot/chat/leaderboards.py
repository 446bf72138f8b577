"""What all of a group's leaderboards share, whichever feature keeps them."""

import asyncio
from collections.abc import Iterable
from typing import Any

from tgbot.chat.events import RowsForgotten, UserRenamed
from tgbot.chat.groups import groups_listing, relist_users
from tgbot.chat.profiles import Group
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.store.leaderboards import Leaderboard


async def boards_of(work: UnitOfWork, groups: Iterable[Group]) -> list[Leaderboard[Any]]:
    """The leaderboards that these groups can still be shown. Asking converts older formats."""
    distinct = {group.id: group for group in groups}.values()
    asked = (ask(work, group) for group in distinct for ask in work.features.leaderboards)
    return [board for boards in await asyncio.gather(*asked) for board in boards]


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    boards = await boards_of(work, await groups_listing(work, event.user))
    await work.store.boards.rename(boards, event.user.id, event.user.name)


async def forget(work: UnitOfWork, group: Group, user_id: int) -> None:
    boards, stored = await boards_of(work, [group]), work.store.boards
    rows = await asyncio.gather(*(stored.row(board, user_id) for board in boards))
    listing = [board for board, row in zip(boards, rows, strict=True) if row]
    for board in listing:
        stored.remove(board.name, user_id)
    if any(board.is_on_a_card for board in listing):
        await work.emit(RowsForgotten(group))


async def repair(work: UnitOfWork, group: Group) -> list[str]:
    """Repair the leaderboards, and `listed_in` for their users. Returns a line on each fault."""
    named, troubles = [], []
    for board in await boards_of(work, [] if group.moved_to else [group]):
        user_ids, found = await work.store.boards.repair(board)
        named += user_ids
        troubles += found
    return troubles + await relist_users(work, group, named)
