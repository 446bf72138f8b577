import pytest

from benchmarks.crowd import Crowd
from tests.kit.redis_server import free_port


async def test_a_sound_set_up_passes(tgbot):
    async with Crowd().serving() as settings:
        result = await tgbot("doctor", **settings)
    assert result.returncode == 0
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["ok"] * 8


@pytest.mark.parametrize(
    ("changes", "failing", "fix"),
    [
        ({"BOT_TOKEN": ""}, "token", "/newbot"),
        ({"BOT_TOKEN": "4242:hunter2"}, "token", "@BotFather"),
        ({"PROXY_URL": f"socks5://me:hunter2@127.0.0.1:{free_port()}"}, "proxy", "PROXY_URL"),
        ({"REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}"}, "redis", "REDIS_URL"),
    ],
    ids=["no token", "wrong token", "proxy", "redis"],
)
async def test_each_fault_is_named_with_its_fix(tgbot, changes, failing, fix):
    async with Crowd().serving() as settings:
        result = await tgbot("doctor", **settings | changes)
    assert result.returncode == 1
    assert fix in result.stdout.partition(f"FAIL  {failing}:")[2].splitlines()[1]
    assert "hunter2" not in result.stdout + result.stderr


async def test_groups_webhook_and_redis_settings_are_checked(tgbot, redis_server):
    crowd = Crowd()
    crowd.world.bot_may_join_groups = False
    crowd.world.updates.webhook_url = "https://example.org/old"
    async with crowd.serving() as settings:
        report = (await tgbot("doctor", REDIS_URL=redis_server.url, **settings)).stdout
    for expected in (
        "/setjoingroups",
        "another webhook",
        "`appendonly yes`",
        "`appendfsync always`",
    ):
        assert expected in report
