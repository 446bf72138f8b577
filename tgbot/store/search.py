"""Looking through every key for a person, a little at a time. No index can fail to list one."""

from typing import NamedTuple

from tgbot.store.database import Database

LOOKED_AT_ONCE, FOUND_AT_ONCE = 2000, 40
"""A step ends at whichever comes first."""


class Wanted(NamedTuple):
    id: int
    username: str = ""


class Place(NamedTuple):
    cursor: str = "0"
    server: str = ""
    """A cursor means nothing once Redis has restarted, so the search then begins again."""


async def search(
    database: Database, wanted: Wanted, place: Place
) -> tuple[list[str], Place | None]:
    cursor, server, keys = await database.run(
        "search", *place, LOOKED_AT_ONCE, FOUND_AT_ONCE, *wanted
    )
    found = [key.decode(errors="replace").removeprefix(database.prefix) for key in keys]
    return found, None if cursor == b"0" else Place(cursor.decode(), server.decode())
