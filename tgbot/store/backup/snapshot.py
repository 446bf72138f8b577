"""Reading all of a bot's keys as they are at one moment, without pausing Redis.

Keys are read a few at a time while the Lua scripts journal every write. The journal is saved after
the keys, and replaying it over them gives the state at the moment when the reading ended.
"""

from collections.abc import AsyncIterator, Iterable
from itertools import chain
from typing import Any

import msgpack

from tgbot.store.backup.exclusive_task import ExclusiveTask
from tgbot.store.backup.file import COMMAND, Saved
from tgbot.store.database import Database
from tgbot.store.keys import TEMPORARY

KEYS_AT_ONCE, SMALL, MEMBERS_AT_ONCE = 200, 128, 500


async def streamed(database: Database, task: ExclusiveTask) -> AsyncIterator[list[Saved]]:
    """Yield the keys, then the journal. `task` must hold the "backup" lease, which turns it on."""
    cursor = None
    while cursor != b"0":
        cursor, found = await database.run("read_keys", cursor or 0, KEYS_AT_ONCE, SMALL)
        rows = _saved(database, found)
        yield [row for row in rows if row.value is not None]
        for large in (row for row in rows if row.value is None):
            async for part in _parts_of(database, large):
                yield [Saved(large.key, large.kind, large.milliseconds_left, part)]
                await task.renew()
        await task.renew()
    journal = database.prefix + "lease:journal"
    length = await database.command("LLEN", journal)
    for start in range(0, length, KEYS_AT_ONCE):
        entries = await database.command(
            "LRANGE", journal, start, min(start + KEYS_AT_ONCE, length) - 1
        )
        commands = (msgpack.unpackb(entry, raw=True) for entry in entries)
        yield [Saved(key.decode(), COMMAND, -1, words) for key, *words in commands]
        await task.renew()
    await task.renew(at_once=True)  # If the lease expired, the journal has a gap.


async def in_one_pause(database: Database) -> AsyncIterator[list[Saved]]:
    """Read all keys at once, when no journal can be kept. Needs several times the data's memory."""
    yield _saved(database, await database.run_long("snapshot", *TEMPORARY))


def _saved(database: Database, found: Iterable[list[Any]]) -> list[Saved]:
    rows = (
        Saved(key.decode(errors="replace").removeprefix(database.prefix), *rest)
        for key, *rest in found
    )
    return [row for row in rows if not row.key.startswith(TEMPORARY)]


async def _parts_of(database: Database, large: Saved) -> AsyncIterator[list[Any]]:
    key, command = database.prefix + large.key, database.command
    if large.kind == b"stream":
        after = b"-"
        while entries := await command("XRANGE", key, after, "+", "COUNT", MEMBERS_AT_ONCE):
            after = b"(" + entries[-1][0]
            yield [[entry_id, list(chain(*fields.items()))] for entry_id, fields in entries]
    elif large.kind == b"list":
        yield await command("LRANGE", key, 0, -1)  # Only a damaged key is a list.
    else:
        cursor, scan = None, large.kind[:1].upper().decode() + "SCAN"
        while cursor != 0:
            cursor, found = await command(scan, key, cursor or 0, "COUNT", MEMBERS_AT_ONCE)
            pairs = found.items() if large.kind == b"hash" else found
            yield list(found if large.kind == b"set" else chain(*pairs))
