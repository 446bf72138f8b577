"""Converting every group's tables when older data is first opened, before a player waits for it.

Nothing depends on this finishing: a group that it misses is converted when it is next used.
"""

import asyncio
from contextlib import suppress
from functools import partial

from tgbot.chat.leaderboards import boards_of
from tgbot.chat.profiles import Group
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.retries import retry_conflicts
from tgbot.store.database import NewerData
from tgbot.store.transaction import Transaction

AT_ONCE = 10


async def convert_tables(app: AppContext) -> None:
    ids = [key.partition(":")[2] async for key in app.database.scan(Group.key_of("*"))]
    steps = [partial(_convert, app, group_id) for group_id in ids]
    for start in range(0, len(steps), AT_ONCE):
        await asyncio.gather(*map(retry_conflicts, steps[start : start + AT_ONCE]))


async def _convert(app: AppContext, group_id: str) -> None:
    """Not through `app.transact`, which needs Telegram to have answered."""
    store = Transaction(app.database, app.clock.now())
    work = UnitOfWork(store, app.random, "", 0, app.features)
    with suppress(NewerData):
        groups = await store.get_readable(Group, [group_id])
        await boards_of(work, (group for group in groups if not group.moved_to))
        if not store.is_empty:
            await store.commit()
