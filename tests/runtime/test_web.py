"""The webhook, /healthz and /metrics."""

import aiohttp
import pytest

from tests.kit.reading import bot_messages, last_text
from tests.kit.redis_server import RedisServer, free_port
from tests.kit.stage import Stage, until
from tgbot.playground.errors import ApiError
from tgbot.rules.clock import HOUR

SECRET = {"X-Telegram-Bot-Api-Secret-Token": "s3cret"}


async def by_webhook(stage):
    port = free_port()
    url = f"http://127.0.0.1:{port}/telegram"
    await stage.restart(webhook_url=url, webhook_secret="s3cret", port=port)
    await until(lambda: stage.world.updates.webhook_url)
    return url


async def request(method, url, **options):
    async with aiohttp.request(method, url, **options) as response:
        return response.status, await response.text()


def rules_command(friend, update_id):
    return {
        "update_id": update_id,
        "message": friend.chat.post(1, friend.person.to_json(), text="/rules"),
    }


async def test_a_game_by_webhook_with_a_deadline_and_back_to_polling(stage, group):
    await by_webhook(stage)
    first, second = await stage.game(2)
    await stage.wait(6 * HOUR + 2)
    await stage.restart(webhook_url="", port=None)
    await second.guesses(first.code)
    assert [move["kind"] for move in (await stage.record())["moves"]] == ["miss", "guess"]


async def test_the_webhook_refuses_strangers_and_ignores_repeats(stage, sara):
    url, sara.person.started = await by_webhook(stage), True
    update = rules_command(sara, 50)

    async def endless():
        for _ in range(20):
            yield b" " * 2**16

    for options, status in [
        ({"json": update}, 403),
        ({"json": update, "headers": {"X-Telegram-Bot-Api-Secret-Token": "s3cré"}}, 403),
        ({"data": b" " * (2**20 + 1), "headers": SECRET}, 413),
        ({"data": endless(), "headers": SECRET}, 413),
        ({"data": b"[]", "headers": SECRET}, 400),
        ({"json": {"update_id": 1, "message": 5}, "headers": SECRET}, 200),
        ({"json": update, "headers": SECRET}, 200),
        ({"json": update, "headers": SECRET}, 200),
        ({"json": rules_command(sara, 49), "headers": SECRET}, 200),
    ]:
        assert (await request("POST", url, **options))[0] == status
    await stage.settle()
    assert len(bot_messages(sara.chat)) == 2


async def test_half_a_character_does_not_stop_an_update(stage, sara):
    url, sara.person.started = await by_webhook(stage), True
    sara.person.name = "سارا \ud83d"
    assert (await request("POST", url, json=rules_command(sara, 1), headers=SECRET))[0] == 200
    await until(lambda: bot_messages(sara.chat))


async def test_without_redis_the_webhook_and_the_health_check_fail(tmp_path):
    with RedisServer(tmp_path) as redis:
        async with Stage(redis.url, over_http=True).running() as stage:
            url, sara = await by_webhook(stage), stage.friends[0]
            redis.kill()
            assert (await request("POST", url, json=rules_command(sara, 1), headers=SECRET))[
                0
            ] == 503
            assert await request("GET", url.replace("telegram", "healthz")) == (
                503,
                "Redis does not answer\n",
            )
            stage.world.write(sara.person, sara.chat, "/help")
            redis.start()
            await until(lambda: bot_messages(sara.chat))
            assert "راهنما" in last_text(sara.chat)


@pytest.mark.parametrize(
    ("failing", "problem"), [("sendMessage", "outbox"), ("getUpdates", "Telegram")]
)
async def test_health_and_metrics_follow_the_bot(stage, sara, failing, problem):
    await stage.restart(port=free_port())
    site = f"http://127.0.0.1:{stage.settings.port}"
    await stage.game(2)
    await stage.lobby(1)
    assert await request("GET", f"{site}/healthz") == (200, "ok\n")

    stage.emulator.fault = lambda call: (
        ApiError(502, "Bad Gateway") if call.method == failing else None
    )
    stage.world.write(sara.person, sara.chat, "/rules")
    await until(lambda: any(call.error for call in stage.calls))
    stage.lose_time(200)
    status, text = await request("GET", f"{site}/healthz")
    assert status == 503
    assert problem in text
    _, metrics = await request("GET", f"{site}/metrics")
    assert "tgbot_running_games 1.0" in metrics
    assert 'tgbot_updates_total{outcome="handled"}' in metrics
    assert ('tgbot_queue_depth{queue="outbox"} 1.0' in metrics) or failing != "sendMessage"
    stage.emulator.fault = lambda _: None
