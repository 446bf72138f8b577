"""Running the slow migrations when older data is first opened, before any player can wait for one.

Nothing depends on this finishing: a document that it misses is migrated when it is next used.
"""

import asyncio
from functools import partial
from typing import Any

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.feature import Stored
from tgbot.runtime.app_context import AppContext

AT_ONCE = 10


async def upgrade_documents(app: AppContext) -> None:
    for stored in (each for each in app.features.stored if each.upgrade):
        keys = [key async for key in app.database.scan(stored.kind.key_of("*"))]
        steps = [partial(_upgrade, stored=stored, key=key) for key in keys]
        for start in range(0, len(steps), AT_ONCE):
            await asyncio.gather(*map(app.transact, steps[start : start + AT_ONCE]))


async def _upgrade(work: UnitOfWork, stored: Stored[Any], key: str) -> None:
    assert stored.upgrade is not None
    for document in await work.store.get_readable(stored.kind, [key.partition(":")[2]]):
        await stored.upgrade(work, document)
