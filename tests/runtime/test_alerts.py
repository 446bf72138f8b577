"""Each trouble is caused for real, and its alert is seen once."""

import pytest

from tests.kit.reading import bot_messages, text_of
from tests.kit.redis_server import RedisServer
from tests.kit.stage import Stage, until
from tgbot.chat.context import UpdateContext
from tgbot.rules.clock import HOUR, MINUTE


@pytest.fixture
async def owner(stage, sara):
    await stage.restart(owner_ids=(sara.id,))
    await sara.says("/start")
    return sara


def alerts(owner):
    return [text for text in map(text_of, bot_messages(owner.chat)) if text[0] in "🚨🔌"]


async def the_alert(owner):
    """The only one, also after the trouble has been looked at again."""

    def has_come():
        owner.stage.clock.jump(1)
        return alerts(owner)

    await until(has_come)
    await owner.stage.wait(MINUTE)
    (text,) = alerts(owner)
    return text


@pytest.mark.logs_errors
async def test_damage(stage, owner, ali, redis_server):
    await ali.says("/start")
    redis_server.client.set(f"{stage.database.prefix}user:{ali.id}", "{")
    await ali.says("/start")
    assert "tgbot check --repair" in await the_alert(owner)


@pytest.mark.logs_errors
async def test_an_emptied_redis(owner, redis_server, caplog):
    redis_server.client.flushall()
    await until(lambda: "COME BACK EMPTY" in caplog.text)
    assert "tgbot restore --replace" in await the_alert(owner)


async def test_a_nearly_full_redis_once_an_hour_and_in_the_owners_language(
    stage, owner, redis_server
):
    await owner.says("/language")
    await owner.taps("English")
    client = redis_server.client
    client.setrange("another:program", 40_000_000, "x")
    client.config_set("maxmemory", int(client.info("memory")["used_memory"] / 0.93))
    try:
        assert "% full" in await the_alert(owner)
        await stage.restart()
        await stage.wait(MINUTE)
        assert len(alerts(owner)) == 1
        await stage.wait(HOUR)
        await until(lambda: len(alerts(owner)) == 2)
    finally:
        client.config_set("maxmemory", 0)


@pytest.mark.logs_errors
async def test_a_failed_backup(stage, owner, tmp_path):
    (tmp_path / "a file").touch()
    await stage.restart(backup_keep=7, backup_dir=tmp_path / "a file" / "backups")
    assert "بکاپ خودکار گرفته نشد" in await the_alert(owner)


@pytest.mark.logs_errors
async def test_a_handler_that_keeps_failing_is_named_without_its_secrets(
    stage, owner, ali, monkeypatch
):
    def fail(*_):
        raise KeyError(stage.world.token)

    monkeypatch.setattr(UpdateContext, "send", fail)
    for _ in range(2):
        await ali.says("/rules")
    text = await the_alert(owner)
    assert "KeyError" in text
    assert stage.world.token not in text


async def test_an_outage_once_it_is_over(stage, owner):
    await stage.restart()
    await stage.stop()
    stage.lose_time(20 * MINUTE)
    await stage.start()
    assert "۲۰ دقیقه قطع بود" in await the_alert(owner)


@pytest.mark.parametrize("from_the_start", [False, True])
async def test_a_redis_that_is_down(tmp_path, from_the_start):
    with RedisServer(tmp_path) as server:
        async with Stage(server.url, over_http=True).running() as stage:
            owner = stage.friends[0]
            await stage.restart(owner_ids=(owner.id,))
            await owner.says("/start")
            if from_the_start:
                await stage.stop()
            server.kill()
            if from_the_start:
                await stage.start()
            await until(lambda: stage.clock.jump(1) or alerts(owner))
            server.start()
            assert "ردیس جواب نمی‌ده" in await the_alert(owner)


@pytest.mark.logs_errors
async def test_damage_to_the_owners_own_profile_while_the_bot_was_stopped(
    stage, owner, redis_server
):
    await stage.stop()
    redis_server.client.set(f"{stage.database.prefix}user:{owner.id}", "{")
    await stage.start()
    assert "tgbot check --repair" in await the_alert(owner)
