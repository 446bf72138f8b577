"""Reading every stored game as its public record, for `tgbot export`."""

from collections.abc import AsyncIterator

from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.rules.game import Status
from tgbot.store.database import Database, UnreadableData

_BATCH = 500


async def records(
    database: Database, listing: str
) -> AsyncIterator[dict[str, object] | UnreadableData]:
    """The records of games whose `exported_with` is `listing`, and errors for unreadable ones."""
    kind = FEATURES.documents[Match.kind]
    lost = int((await database.strings("lost"))[0] or 0)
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
                    yield match.record() | _deadline(match, lost)


def _deadline(match: Match, lost: int) -> dict[str, object]:
    if match.game.status is not Status.RUNNING or not match.traits.has_turn_clock:
        return {}
    is_running = match.traits.misses_turns and not match.timing.paused_until
    return {"deadline": match.after_outages(match.deadline, lost) if is_running else None}
