"""Reading every stored game as its public record, for `tgbot export`."""

from collections.abc import AsyncIterator

from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.store.database import Database, UnreadableData

_BATCH = 500


async def records(
    database: Database, listing: str
) -> AsyncIterator[dict[str, object] | UnreadableData]:
    """The records of games whose `exported_with` is `listing`, and errors for unreadable ones."""
    kind = FEATURES.documents[Match.kind]
    keys = sorted([key async for key in database.scan(Match.key_of("*"))])
    for start in range(0, len(keys), _BATCH):
        batch = keys[start : start + _BATCH]
        values = await database.command("MGET", *[database.prefix + key for key in batch])
        for key, stored in zip(batch, values, strict=True):
            if stored is None:
                continue
            try:
                match = kind.decode(key, stored)
            except UnreadableData as error:
                yield error
            else:
                if isinstance(match, Match) and match.exported_with == listing:
                    yield match.record()
