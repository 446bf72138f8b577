"""`python -m tests.upgrades.everything` records a backup of this format, with every mode in it."""

import asyncio
import json
from tempfile import TemporaryDirectory

from tests.kit.modes import a_bit_of_everything
from tests.kit.redis_server import RedisServer
from tests.kit.stage import Stage
from tests.upgrades.shapes import RECORD
from tgbot.store.backup.operations import back_up


async def record():
    with TemporaryDirectory() as folder, RedisServer(folder) as redis:
        async with Stage(redis.url, bot_id=1).running() as stage:
            sara, ali, maryam, reza, negar = stage.friends
            first, second = await stage.game(2)
            await first.asks()
            await second.guesses(first.code)
            await stage.game(3)
            await negar.says("/lesson")
            await negar.says("/start")
            await negar.plays_computer("متوسط")
            await stage.invite(maryam, reza)
            await maryam.taps("▶️")
            await a_bit_of_everything(stage, ali)
            await reza.says("/play")
            await reza.taps("سر فرصت")
            await maryam.says("/daily")
            await sara.says("/newgame", stage.group)
            await stage.stop()
            await back_up(stage.database, RECORD.with_name("everything.backup"), lambda *_: None)
            records = [*await stage.records(), *await stage.tries()]
    lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in records)
    RECORD.with_name("everything.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    asyncio.run(record())
