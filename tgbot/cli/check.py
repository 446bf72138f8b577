"""`tgbot check`: list damage and broken references. `--repair` fixes them without data loss."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from random import Random

from redis.exceptions import ResponseError

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.cli.connection import open_database
from tgbot.config.settings import Settings
from tgbot.games.service import repairs
from tgbot.installed import FEATURES
from tgbot.runtime.retries import retry_conflicts
from tgbot.store.database import Database, NewerData, UnreadableData
from tgbot.store.documents import Document
from tgbot.store.keys import DAMAGED, EMPTIED, TEMPORARY, shape_of
from tgbot.store.timers import GAME_CLOCKS
from tgbot.store.transaction import Transaction

AT_ONCE = 100

Look = Callable[[UnitOfWork], AsyncIterator[str]]


async def check(settings: Settings, repair: bool = False) -> int:
    async with open_database(settings) as database:
        database.sets_aside = False
        await database.check_format()
        inspection = _Inspection(database, repair=repair)
        await inspection.run()
    found, left = inspection.found, inspection.left
    print(f"Keys checked: {inspection.keys:,}. Problems: {found:,}. Mended: {found - left:,}.")
    if found and not repair:
        print("`tgbot check --repair` sets damage aside, and rebuilds what can be derived.")
    return int(bool(left))


class _Inspection:
    """One check of all the data. It is safe while the bot runs, and read-only without `repair`."""

    def __init__(self, database: Database, *, repair: bool) -> None:
        self._database = database
        self._repair = repair
        self.keys = self.found = self.left = 0

    async def run(self) -> None:
        database = self._database
        if (await database.strings(EMPTIED))[0]:
            self._report("Redis", "came back empty under a running bot")
            if self._repair:
                await database.command("DEL", database.prefix + EMPTIED)
        # Look for damage first, so that references to a damaged key are then seen to be broken.
        await self._each_key(self._look_at_key)
        before = self.found
        await self._each_key(self._look_at_references)
        if self._repair and self.found > before:  # A recreated profile has references too.
            await self._each_key(self._look_at_references)
        await self._look_at_deadlines()

    async def _each_key(self, step: Callable[[str], Awaitable[None]]) -> None:
        async for keys in self._database.scan_batches():
            for start in range(0, len(keys), AT_ONCE):
                await asyncio.gather(*map(step, keys[start : start + AT_ONCE]))

    async def _look_at_key(self, key: str) -> None:
        database, shape = self._database, shape_of(key)
        if key.startswith(DAMAGED):
            print(f"note  {key} was set aside, and is kept until it expires")
        if key.startswith((DAMAGED, *TEMPORARY)):
            return
        self.keys += 1
        found = (await database.pipelined("TYPE", database.prefix + key)).decode()
        if found not in ("none", shape.type):
            await self._damaged(key, f"is a {found}, not a {shape.type}", unless=shape.type)
        elif found == "hash":
            stored = await database.pipelined("HGETALL", database.prefix + key)
            if not all(map(shape.fits, stored.values())):
                await self._damaged(key, "cannot be read")
        elif found == "string":
            value = await database.pipelined("GET", database.prefix + key)
            try:
                if value is not None and not (shape.fits(value) and _is_sound(key, value)):
                    await self._damaged(key, "cannot be read", value)
            except NewerData:
                self._report(key, "is from a newer version, and was left alone", can_repair=False)

    async def _damaged(
        self, key: str, trouble: str, value: bytes | None = None, unless: str = ""
    ) -> None:
        self._report(key, trouble)
        if self._repair:
            await self._database.run("set_aside", key, unless, *([] if value is None else [value]))

    async def _look_at_references(self, key: str) -> None:
        kind, _, document_id = key.partition(":")

        async def look(work: UnitOfWork) -> AsyncIterator[str]:
            if document := await work.store.get(FEATURES.documents[kind], document_id):
                async for trouble in repairs.troubles_of(work, document):
                    yield trouble

        if kind in FEATURES.documents:
            await self._look(key, look)

    async def _look_at_deadlines(self) -> None:
        key, cursor = self._database.prefix + GAME_CLOCKS, None
        while cursor != 0 and await self._database.command("TYPE", key) == b"zset":
            cursor, members = await self._database.command(
                "ZSCAN", key, cursor or 0, "COUNT", AT_ONCE
            )
            looks = (
                partial(repairs.troubles_of_deadline, game_id=m.decode(errors="replace"))
                for m, _ in members
            )
            await asyncio.gather(*(self._look(GAME_CLOCKS, look) for look in looks))

    async def _look(self, key: str, look: Look) -> None:
        async def attempt(*, commit: bool) -> list[str]:
            work = UnitOfWork(Transaction(self._database, time.time()), Random(), "", 0, FEATURES)  # noqa: S311
            troubles = [trouble async for trouble in look(work)]
            if troubles and commit:
                await work.store.commit()
            return troubles

        try:
            # Look twice, since a move between two reads can look like a broken reference.
            if await attempt(commit=False):
                for trouble in await retry_conflicts(partial(attempt, commit=self._repair)):
                    self._report(key, trouble)
        except NewerData:
            pass  # `_look_at_key` has reported that document.
        except ResponseError as error:
            if "WRONGTYPE" not in str(error):  # `_look_at_key` reports a wrong type too.
                raise

    def _report(self, key: str, trouble: str, *, can_repair: bool = True) -> None:
        is_repaired = self._repair and can_repair
        self.found, self.left = self.found + 1, self.left + (not is_repaired)
        print(f"{'fixed' if is_repaired else 'FOUND'} {key} {trouble}", flush=True)


def _is_sound(key: str, value: bytes) -> bool:
    kind: type[Document] | None = FEATURES.documents.get(key.partition(":")[0])
    try:
        return kind is None or kind.decode(key, value).key == key
    except NewerData:
        raise
    except UnreadableData:
        return False
