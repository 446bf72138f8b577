"""Users who were forgotten after a backup was taken, and whom restoring it would bring back.

A restore keeps the target's record of forgotten users, and only lists those who came back. The bot
forgets them again when it starts, since forgetting resigns games and notifies their players.
"""

import re
from collections.abc import Mapping

from tgbot.store.database import Database
from tgbot.store.keys import FORGET_AGAIN, FORGETTINGS, FORGETTINGS_ID, FORGETTINGS_SECONDS

KEPT = (FORGETTINGS, FORGETTINGS_ID)
"""The target's keys that a restore does not delete."""
_AS_BACKED_UP = "backed-up:"
_USER_ID = re.compile(r"(?<![\w-])[1-9]\d{0,17}(?!\w)")


def key_to_load(key: str) -> str:
    """The name to load a backup's key under, so that it does not overwrite one in `KEPT`."""
    return _AS_BACKED_UP + key if key in KEPT else key


async def carry_over(database: Database, from_file: Mapping[str, float] | None) -> bool:
    """After loading, list the users to forget again and merge both records of forgotten users.

    Returns whether the target's record covers all the time since the backup. The record
    `from_file` is merged in too, but may be an old copy.
    """
    command, prefix = database.command, database.prefix
    for alias, moment in (from_file or {}).items():
        await command("ZADD", prefix + FORGETTINGS, "GT", moment, alias)
    if from_file:
        await command("EXPIRE", prefix + FORGETTINGS, FORGETTINGS_SECONDS)
    now, then = [
        await forgettings_in(database, key) for key in (FORGETTINGS, key_to_load(FORGETTINGS))
    ]
    if since := {alias for alias, moment in now.items() if moment > then.get(alias, 0)}:
        async for keys in database.scan_batches():
            ids = {int(each) for key in keys for each in _USER_ID.findall(key)}
            if returned := [each for each in ids if database.alias_of(each) in since]:
                await command("SADD", prefix + FORGET_AGAIN, *returned)
    if then:
        both = prefix + FORGETTINGS, prefix + key_to_load(FORGETTINGS)
        await command("ZUNIONSTORE", prefix + FORGETTINGS, len(both), *both, "AGGREGATE", "MAX")
        await command("EXPIRE", prefix + FORGETTINGS, FORGETTINGS_SECONDS)
    own_id, loaded_id = await database.strings(FORGETTINGS_ID, key_to_load(FORGETTINGS_ID))
    if loaded_id and not own_id:
        await command("RENAME", prefix + key_to_load(FORGETTINGS_ID), prefix + FORGETTINGS_ID)
    await command("DEL", *(prefix + key_to_load(key) for key in KEPT))
    return own_id is not None and own_id == loaded_id


async def waiting(database: Database) -> list[int]:
    members = await database.command("SMEMBERS", database.prefix + FORGET_AGAIN)
    return sorted(int(member) for member in members if member.isdigit())


async def mark_done(database: Database) -> None:
    await database.command("DEL", database.prefix + FORGET_AGAIN)


async def forgettings_in(database: Database, key: str = FORGETTINGS) -> dict[str, float]:
    found = await database.command("ZRANGE", database.prefix + key, 0, -1, "WITHSCORES")
    pairs = zip(found[::2], found[1::2], strict=True)
    return {alias.decode(errors="replace"): float(moment) for alias, moment in pairs}
