import aiohttp
import pytest

from tests.kit.browser import running_playground
from tests.kit.reading import bot_messages, last_text
from tests.kit.stage import until
from tgbot.cli.records import records
from tgbot.config.settings import SettingsError


async def post(address, path, headers=None, **body):
    async with aiohttp.request(
        "POST", f"{address}/api/{path}", json=body, headers=headers
    ) as response:
        return response.status


async def start_a_game(running):
    chat = running.emulator.world.state.chats[101]
    await post(running.address, "write", user=101, chat=101, text="/start")
    await until(lambda: bot_messages(chat))
    await post(running.address, "tap", user=101, chat=101, message=2, data="computers::0:")
    await until(lambda: len(bot_messages(chat)) == 2)
    await post(running.address, "tap", user=101, chat=101, message=3, data="solo::0:medium")
    await until(lambda: "نوبت توئه" in last_text(chat))
    return chat


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Host": "example.org"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
async def test_other_origins_are_refused(tmp_path, headers):
    async with running_playground(tmp_path) as running:
        assert await post(running.address, "jump", headers, seconds=60) == 403
        assert await post(running.address, "jump", {"Origin": running.address}, seconds=60) == 200


async def test_bad_requests_are_refused(tmp_path):
    async with running_playground(tmp_path) as running:
        assert await post(running.address, "jump", seconds=-1) == 400
        assert await post(running.address, "write", user=101, chat=101, text=" ") == 400
        assert await post(running.address, "write", user="x") == 400
        assert await post(running.address, "write", user=101, chat=102, text="hi") == 404
        assert await post(running.address, "tap", user=101, chat=101, message=9, data="") == 404
        assert await post(running.address, "delete", user=102, chat=-1001, message=1) == 403
        assert await post(running.address, "delete", user=101, chat=-1001, message=1) == 200


async def test_chats_games_and_the_clock_survive_a_restart(tmp_path):
    async with running_playground(tmp_path) as running:
        card = bot_messages(await start_a_game(running))[-1]
        await post(running.address, "jump", seconds=3600)
    async with running_playground(tmp_path) as running:
        data = card["reply_markup"]["inline_keyboard"][-1][-1]["callback_data"]
        await post(
            running.address, "tap", user=101, chat=101, message=card["message_id"], data=data
        )
        await until(
            lambda: "دربارهٔ چی می‌پرسی" in last_text(running.emulator.world.state.chats[101])
        )
        assert running.service.app.clock.skipped == 3600


async def test_playground_games_never_mix_with_a_real_bots(stage, tmp_path):
    await stage.game(2)
    async with running_playground(tmp_path, redis_url=stage.settings.redis_url) as running:
        await start_a_game(running)
        assert len([record async for record in records(running.service.app.database, "games")]) == 1
    assert (await stage.record())["chat"] == stage.group.id


async def test_without_redis_the_playground_runs_and_says_that_games_are_not_kept(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr("tgbot.cli.connection.find_server", lambda: None)
    async with running_playground(tmp_path) as running:
        chat = await start_a_game(running)
        await post(running.address, "jump", seconds=7 * 3600)
        await until(
            lambda: any("نوبتت سوخت" in message.get("text", "") for message in bot_messages(chat))
        )
    assert "games are not kept" in caplog.text
    assert list(tmp_path.iterdir()) == []


async def test_a_second_playground_on_one_folder_is_refused(tmp_path):
    async with running_playground(tmp_path):
        with pytest.raises(SettingsError, match="already running"):
            async with running_playground(tmp_path):
                pass
