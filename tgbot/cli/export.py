"""`tgbot export`: every game that has begun, daily try or riddle, one JSON object a line."""

import sys

import msgspec

from tgbot.cli.connection import open_database
from tgbot.cli.records import records
from tgbot.config.settings import Settings
from tgbot.store.database import UnreadableData


async def export(settings: Settings, daily: bool = False, riddles: bool = False) -> int:
    status = 0
    async with open_database(settings) as database:
        await database.check_format()
        async for record in records(
            database, "daily" if daily else "riddles" if riddles else "games"
        ):
            if isinstance(record, UnreadableData):
                print(f"Skipped: {record}", file=sys.stderr)
                status = 1
            else:
                sys.stdout.buffer.write(
                    msgspec.json.format(msgspec.json.encode(record), indent=0) + b"\n"
                )
    sys.stdout.buffer.flush()
    return status
