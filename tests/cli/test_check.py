import json

import pytest

from tests.kit.duels import running
from tests.kit.modes import a_bit_of_everything
from tests.kit.reading import all_text
from tgbot.cli.check import check
from tgbot.rules.clock import HOUR


@pytest.fixture
async def checked(stage, ali, capsys):
    """Runs the check on a stopped bot that has a bit of everything."""
    await a_bit_of_everything(stage, ali)
    await stage.game(2)
    await stage.lobby(1)
    await stage.stop()

    async def run(**options):
        capsys.readouterr()
        return await check(stage.settings, **options), capsys.readouterr().out

    return run


async def test_sound_data_passes(checked, stage, tgbot):
    result = await tgbot("check", BOT_TOKEN=stage.world.token, REDIS_URL=stage.settings.redis_url)
    assert (result.returncode, "Problems: 0." in result.stdout) == (0, True), result


async def test_it_lists_without_writing_and_repairs_without_destroying(
    checked, stage, redis_server
):
    client, prefix = redis_server.client, stage.database.prefix
    (duel,) = [
        record
        for record in await running(stage)
        if record["mode"] == "tournament" and 101 in [p["id"] for p in record["players"]]
    ]
    damage = {"user:102": "{", "lost": "x", "deadlines": "y", f"game:{duel['id']}": "z"}
    client.mset({prefix + key: value for key, value in damage.items()})
    client.set(prefix + "user:900", json.dumps({"format": 99}))
    client.delete(prefix + "timers", prefix + "lobbies", prefix + "group:-1001")
    before = stage.stored(redis_server)
    status, report = await checked()
    assert (status, stage.stored(redis_server)) == (1, before)
    assert all(f"FOUND {key} " in report for key in (*damage, "user:900"))

    status, report = await checked(repair=True)
    for line in (
        f"fixed user:101 lists game {duel['id']}",
        f"fixed game:{stage.game_id} lacks its game timer",
        f"fixed game:{stage.game_id} is not listed by user:102",
        f"fixed game:{stage.game_id} is not listed by group:-1001",
        "lacks its tournament timer",
        "lacks its search timer",
        "is not listed by lobbies",
        "FOUND user:900 is from a newer version",
    ):
        assert line in report
    assert {key: client.get(f"{prefix}damaged:{key}").decode() for key in damage} == damage
    client.delete(prefix + "user:900")
    status, report = await checked()
    assert (status, "note  damaged:user:102" in report) == (0, True), report
    await stage.start()
    assert "بازی در جریان" in await stage.friends[1].says("/games")
    await stage.wait(6 * HOUR + 2)
    assert "نوبتش سوخت" in all_text(stage.group)


async def test_a_deadline_without_a_game_and_an_emptied_redis_are_cleared(
    checked, stage, redis_server
):
    redis_server.client.zadd(stage.database.prefix + "deadlines", {"nosuchgame": 2**40})
    redis_server.client.set(stage.database.prefix + "emptied", 1)
    status, report = await checked()
    assert (status, "nosuchgame" in report, "came back empty" in report) == (1, True, True)
    assert [(await checked(repair=repair))[0] for repair in (True, False)] == [0, 0]
