"""Every stored game, or every try at a daily code, as a public record."""

from collections.abc import AsyncIterator

from tgbot.rules.record import daily_record, game_record
from tgbot.store.database import Database, UnreadableData
from tgbot.store.documents import Match

_BATCH = 500


async def game_records(database: Database) -> AsyncIterator[dict[str, object] | UnreadableData]:
    async for match in _matches(database):
        if isinstance(match, UnreadableData):
            yield match
        elif not match.day:
            chat = match.venue.chat if match.venue else None
            yield game_record(
                match.id, chat, match.players, match.game, match.mode, match.unrated
            ) | ({"tournament": match.tournament, "round": match.round} if match.round else {})


async def daily_records(database: Database) -> AsyncIterator[dict[str, object] | UnreadableData]:
    async for match in _matches(database):
        if isinstance(match, UnreadableData):
            yield match
        elif match.day:
            yield daily_record(match.day, match.players[0], match.game, match.par)


async def _matches(database: Database) -> AsyncIterator[Match | UnreadableData]:
    keys = sorted([key async for key in database.scan(Match.key_of("*"))])
    for start in range(0, len(keys), _BATCH):
        batch = keys[start : start + _BATCH]
        values = await database.command("MGET", *[database.prefix + key for key in batch])
        for key, stored in zip(batch, values, strict=True):
            if stored is None:
                continue
            try:
                yield Match.decode(key, stored)
            except UnreadableData as error:
                yield error
