"""What the bot does about a Redis that is not its own."""

import re
from pathlib import Path

import aiohttp
import pytest

from tests.kit.friend import Friend
from tests.kit.redis_server import RedisServer, free_port
from tests.kit.stage import Stage, until

COMPOSE = Path(__file__).parents[2] / "deploy" / "compose.yaml"


def is_on_disk(folder, text):
    files = (path for path in folder.rglob("*") if path.is_file())
    try:
        return any(text.encode() in path.read_bytes() for path in files)
    except FileNotFoundError:  # A rewrite has just ended.
        return True


@pytest.mark.parametrize("set_up", ["as under Compose", "with Redis's defaults"])
async def test_a_forgotten_user_goes_from_its_files(tmp_path, set_up):
    with RedisServer(tmp_path) as redis:
        if set_up == "as under Compose":
            for name, value in re.findall(r'--([\w-]+), "?([\w]*)', COMPOSE.read_text()):
                redis.client.config_set(name, value)
        async with Stage(redis.url, over_http=True).running() as stage:
            zara = Friend(stage, 987654321, "Zarathustra")
            await zara.says("/start")
            await until(lambda: redis.client.info("persistence")["aof_rewrites"])
            assert is_on_disk(tmp_path, "Zarathustra")
            await zara.plays("/forgetme")
            for _ in range(3):
                await stage.wait(3)
            await until(lambda: not is_on_disk(tmp_path, "Zarathustra"), seconds=10)


async def test_a_redis_that_forbids_the_rewrite_gets_one_warning(tmp_path, caplog):
    with RedisServer(tmp_path) as redis:
        redis.client.execute_command("ACL SETUSER default -bgrewriteaof -config")
        async with Stage(redis.url, over_http=True).running() as stage:
            await until(lambda: "did not rewrite" in caplog.text)
            assert "خوش اومدی" in await stage.friends[0].says("/start")
    assert caplog.text.count("did not rewrite") == 1


async def test_a_redis_without_such_a_file_is_not_given_one(stage, sara, redis_server):
    await sara.says("/start")
    assert "bgrewriteaof" not in str(redis_server.client.info("commandstats"))


async def test_a_full_redis_is_called_full(tmp_path, caplog):
    with RedisServer(tmp_path) as redis:
        async with Stage(redis.url, over_http=True).running() as stage:
            await stage.restart(port=free_port())
            await stage.settle()
            redis.client.config_set("maxmemory", 1)
            async with aiohttp.request(
                "GET", f"http://127.0.0.1:{stage.settings.port}/healthz"
            ) as r:
                assert (r.status, await r.text()) == (503, "Redis is full\n")
            redis.client.config_set("maxmemory", 0)
    assert "does not answer" not in caplog.text
