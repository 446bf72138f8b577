"""Scanning all keys for a user's data, in small steps. An index could miss a key; a scan cannot."""

from typing import NamedTuple

from tgbot.store.database import Database

LOOKED_AT_ONCE, FOUND_AT_ONCE = 2000, 40
"""One step of the search ends when it has examined, or found, this many keys."""


class Wanted(NamedTuple):
    id: int
    username: str = ""


class Place(NamedTuple):
    cursor: str = "0"
    server: str = ""
    """Redis's run id. A cursor is invalid after a restart, so the search then starts again."""


async def search(
    database: Database, wanted: Wanted, place: Place
) -> tuple[list[str], Place | None]:
    cursor, server, keys = await database.run(
        "search", *place, LOOKED_AT_ONCE, FOUND_AT_ONCE, *wanted
    )
    found = [key.decode(errors="replace").removeprefix(database.prefix) for key in keys]
    return found, None if cursor == b"0" else Place(cursor.decode(), server.decode())
