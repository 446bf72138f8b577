"""`tgbot export`: every game that has begun, or every daily try, one JSON object a line."""

import sys

import msgspec

from tgbot.commands.connection import open_database
from tgbot.settings import Settings
from tgbot.store.database import UnreadableData
from tgbot.store.export import daily_records, game_records


async def export(settings: Settings, daily: bool = False) -> int:
    status = 0
    async with open_database(settings) as database:
        await database.check_format()
        async for record in (daily_records if daily else game_records)(database):
            if isinstance(record, UnreadableData):
                print(f"Skipped: {record}", file=sys.stderr)
                status = 1
            else:
                sys.stdout.buffer.write(
                    msgspec.json.format(msgspec.json.encode(record), indent=0) + b"\n"
                )
    sys.stdout.buffer.flush()
    return status
