"""What a release stored must open in every later one. Never regenerate these files; add others."""

import json
from pathlib import Path

import msgspec

from tests.kit.reading import last_text
from tests.kit.stage import Stage
from tests.upgrades.shapes import is_kept
from tgbot.rules.clock import DAY
from tgbot.store.backup.operations import restore

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"


async def test_format_1_loads_whole_and_plays_on(redis_server):
    stored = [json.loads(line) for line in (FORMAT_1 / "records.jsonl").read_text().splitlines()]
    assert {r["status"] for r in stored} == {
        "running",
        "finished",
        "drawn",
        "abandoned",
        "cancelled",
    }

    async with Stage(redis_server.url, bot_id=1).running(start=False) as stage:
        friends, chats = {friend.id: friend for friend in stage.friends}, stage.world.state.chats
        for number in range(7):
            stage.add_group(-2000 - number)
        for friend in stage.friends:
            friend.person.started = True
        stage.lose_time(10 * DAY)
        await restore(stage.database, FORMAT_1 / "games.backup", lambda *_: None)
        for then, now in zip(stored, msgspec.to_builtins(await stage.records()), strict=True):
            assert is_kept(then, now)

        await stage.start()
        await stage.wait(1)
        assert "قوانین" in friends[104].sees, "a letter was waiting in the outbox"
        assert "آمار" in friends[103].sees, "an update was waiting in the inbox"
        assert "🥇" in await friends[101].says("/top", chats[-2001])
        for button in json.loads((FORMAT_1 / "buttons.json").read_text()):
            chat = chats[button["chat"]]
            await friends[button["user"]].says("/help", chat)
            assert await friends[button["user"]].taps_data(button["data"], chat) == ""
        assert "پرسید" in last_text(chats[-2006])

        for _ in range(6):
            await stage.wait(6 * DAY)
        records = await stage.records()
        assert len(records) == len(stored) + 1, "the lobby began"
        assert "running" not in {record["status"] for record in records}
