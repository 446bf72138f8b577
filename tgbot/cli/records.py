"""Reading stored games and riddles as their public records, for `tgbot export`."""

from collections.abc import AsyncIterator

from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.rules.game import Status
from tgbot.store.bot_pause import PAUSE_ID, BotPause
from tgbot.store.database import Database, UnreadableData
from tgbot.store.documents import Document

_BATCH = 500


async def records(
    database: Database, listing: str
) -> AsyncIterator[dict[str, object] | UnreadableData]:
    """The records whose `exported_with` is `listing`, and errors for unreadable ones."""
    listed = (each.kind for each in FEATURES.stored if each.kind.exported_with == listing)
    kind = FEATURES.documents[next(listed).kind]
    lost, pause = await database.strings("lost", BotPause.key_of(PAUSE_ID))
    keys = sorted([key async for key in database.scan(kind.key_of("*"))])
    for start in range(0, len(keys), _BATCH):
        batch = keys[start : start + _BATCH]
        values = await database.command("MGET", *[database.prefix + key for key in batch])
        for key, stored in zip(batch, values, strict=True):
            if stored is None:
                continue
            try:
                document = kind.decode(key, stored)
            except UnreadableData as error:
                yield error
            else:
                if document.exported_with == listing:
                    yield document.record() | _deadline(
                        document, int(lost or 0), is_paused=bool(pause)
                    )


def _deadline(match: Document, lost: int, *, is_paused: bool) -> dict[str, object]:
    if not isinstance(match, Match):
        return {}
    if match.game.status is not Status.RUNNING or not match.traits.has_turn_clock:
        return {}
    is_running = match.traits.misses_turns and not (is_paused or match.timing.paused_until)
    return {"deadline": match.after_outages(match.deadline, lost) if is_running else None}
