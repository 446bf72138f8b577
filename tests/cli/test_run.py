"""`tgbot run` as real processes."""

import asyncio
import json
import stat
import subprocess
import sys
import sysconfig

import psutil
import pytest

from benchmarks.crowd import Crowd
from tests.kit.bot_process import CHECKOUT, BotProcess
from tests.kit.redis_server import free_port
from tests.kit.stage import until
from tgbot.store.queues.queue import SHARDS


def embedded_server(folder):
    return psutil.Process(int((folder / "redis.pid").read_text()))


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


async def test_a_game_outlives_kills_of_the_bot_and_of_its_embedded_redis(tmp_path, tgbot):
    crowd = Crowd()
    async with crowd.serving() as settings:
        with BotProcess(tmp_path, **settings) as bot:
            table = crowd.gather()
            playing = asyncio.create_task(crowd.play(table))
            await until(lambda: len(table.confirmed) >= 3)
            first_server = embedded_server(tmp_path / "data")
            bot.kill()
            bot.start()
            await until(lambda: len(table.confirmed) >= 8, seconds=60)
            assert embedded_server(tmp_path / "data") == first_server
            first_server.kill()
            await playing

            exported = (await tgbot("export", **settings)).stdout
            assert len(json.loads(exported)["moves"]) == len(table.confirmed)
            second_server = embedded_server(tmp_path / "data")
            assert await asyncio.to_thread(bot.terminate) == 0
        assert has_ended(second_server)
        assert (await tgbot("export", **settings)).stdout == exported
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700


async def test_when_the_leader_dies_the_other_process_finishes_its_wizards(tmp_path, redis_server):
    crowd = Crowd(patience=15)
    leases = [f"btc:4242:lease:{shard}" for shard in range(SHARDS)]
    async with crowd.serving() as settings:
        with BotProcess(tmp_path, REDIS_URL=redis_server.url, **settings) as leader:
            await until(lambda: redis_server.client.exists(*leases))
            with BotProcess(tmp_path, REDIS_URL=redis_server.url, **settings):
                await until(lambda: len(set(redis_server.client.mget(leases)) - {None}) == 2)
                playing = asyncio.gather(*(crowd.play(crowd.gather()) for _ in range(6)))
                await until(lambda: crowd.updates > 200)
                leader.kill()
                assert [len(table.confirmed) for table in await playing] == [16] * 6


async def test_sigterm_exits_cleanly_even_with_telegram_and_redis_away(tmp_path):
    nowhere = {
        "BOT_TOKEN": "1:abc",
        "BOT_API_URL": f"http://127.0.0.1:{free_port()}",
        "REDIS_URL": f"unix://{tmp_path}/none",
    }
    with BotProcess(tmp_path, **nowhere) as bot:
        await until(lambda: "Redis does not answer" in bot.log)
        assert bot.terminate() == 0


async def test_a_long_data_dir_still_gets_a_socket(tmp_path, tgbot):
    result = await tgbot("export", DATA_DIR=tmp_path / ("پوشهٔ بلند " * 8))
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"TURN_SECONDS": "1"}, "TURN_SECONDS"),
        ({"BOT_TOKEN": "4242:wrong-token"}, "BOT_TOKEN"),
        ({"BOT_TOKEN": "", "HOST": "0.0.0.0"}, "HOST"),
        ({"DATA_DIR": "/dev/null/data"}, "DATA_DIR"),
    ],
)
async def test_a_bad_start_ends_with_one_line_and_status_2(tgbot, changes, named):
    async with Crowd().serving() as settings:
        result = await tgbot("run", **settings | changes)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, named in line, "wrong-token" in line) == (2, True, False)


async def test_a_wheel_installed_in_an_empty_folder_plays_a_game(tmp_path, redis_server):
    def run(*command):
        subprocess.run([*map(str, command)], check=True, capture_output=True)

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    python, (wheel,) = tmp_path / "env/bin/python", tmp_path.glob("*.whl")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )

    crowd = Crowd()
    async with crowd.serving() as settings:
        # The dependencies are borrowed from this environment; the checkout is not on the path.
        settings |= {"PYTHONPATH": sysconfig.get_path("purelib"), "REDIS_URL": redis_server.url}
        with BotProcess(tmp_path, (tmp_path / "env/bin/tgbot", "run"), **settings):
            await crowd.play(crowd.gather())
    assert len(crowd.world.state.photos) >= 3
