"""Every stored game as a public record."""

from collections.abc import AsyncIterator

from tgbot.rules.record import game_record
from tgbot.store.database import Database, UnreadableData
from tgbot.store.documents import Match

_BATCH = 500


async def game_records(database: Database) -> AsyncIterator[dict[str, object] | UnreadableData]:
    keys = sorted([key async for key in database.scan(Match.key_of("*"))])
    for start in range(0, len(keys), _BATCH):
        batch = keys[start : start + _BATCH]
        values = await database.command("MGET", *[database.prefix + key for key in batch])
        for key, stored in zip(batch, values, strict=True):
            if stored is None:
                continue
            try:
                match = Match.decode(key, stored)
            except UnreadableData as error:
                yield error
            else:
                chat = match.venue.chat if match.venue else None
                yield game_record(
                    match.id, chat, match.players, match.game, match.mode, match.unrated
                )
