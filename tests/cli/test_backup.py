import asyncio
import errno
import signal
import stat
from subprocess import PIPE
from unittest.mock import Mock

import pytest

from tests.kit.bot_process import TGBOT, environment
from tests.kit.reading import fa, last_text
from tgbot.cli.backup import backup
from tgbot.config.settings import load_settings
from tgbot.store.backup.file import BackupError, Saved, writing


@pytest.fixture
async def backed_up(stage, tgbot, tmp_path):
    """A game with one move made, and a backup taken while the bot ran."""
    stage.players = await stage.game(2)
    await stage.players[0].asks()
    stage.external = {"BOT_TOKEN": stage.world.token, "REDIS_URL": stage.settings.redis_url}
    result = await tgbot("backup", "games.backup", **stage.external)
    assert (result.returncode, "writing: 100%" in result.stderr) == (0, True)
    await stage.stop()
    return tmp_path / "games.backup"


async def test_a_game_goes_through_embedded_redis_and_back_and_plays_on(
    stage, backed_up, tgbot, redis_server
):
    embedded, before = {"BOT_TOKEN": stage.world.token}, await stage.records()
    assert stat.S_IMODE(backed_up.stat().st_mode) == 0o600
    assert (await tgbot("restore", backed_up, **embedded)).returncode == 0
    assert (await tgbot("backup", "again.backup", **embedded)).returncode == 0
    redis_server.client.flushall()
    assert (await tgbot("restore", "again.backup", **stage.external)).returncode == 0
    assert await stage.records() == before
    assert redis_server.client.ttl(f"{stage.database.prefix}game:{stage.game_id}") > 0

    await stage.start()
    await stage.players[1].asks()
    await stage.wait(7 * 3600)
    assert "نوبتش سوخت" in last_text(stage.group)


async def test_restore_refuses_and_changes_nothing(stage, backed_up, tgbot, redis_server):
    async def refusal(file, **changes):
        before = {key: redis_server.client.dump(key) for key in redis_server.client.scan_iter()}
        result = await tgbot("restore", file, **stage.external | changes)
        assert {
            key: redis_server.client.dump(key) for key in redis_server.client.scan_iter()
        } == before
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
        return result.stderr

    assert "already holds" in await refusal(backed_up)
    redis_server.client.flushall()
    assert "belongs to bot" in await refusal(backed_up, BOT_TOKEN="1:another")
    assert "No such file" in await refusal("missing.backup")
    whole = backed_up.read_bytes()
    for damaged in (whole[:-5], whole[:99] + bytes([whole[99] ^ 1]) + whole[100:], b""):
        backed_up.write_bytes(damaged)
        assert "damaged" in await refusal(backed_up)


async def test_an_empty_database_makes_no_backup(tgbot, tmp_path):
    assert "nothing to back up" in (await tgbot("backup", "games.backup")).stderr
    assert not (tmp_path / "games.backup").exists()


async def test_restoring_over_data_needs_a_stopped_bot_and_its_id_typed(
    stage, backed_up, tgbot, redis_server
):
    before, bot_id = await stage.records(), stage.settings.namespace
    redis_server.client.flushall()
    redis_server.client.set("another:program", "stays")
    await stage.start()
    await stage.friends[0].says("/start")
    await stage.game(2)
    assert (
        "Stop it first"
        in (await tgbot("restore", "--replace", "--yes", backed_up, **stage.external)).stderr
    )
    await stage.stop()
    refused = await tgbot("restore", "--replace", backed_up, typed="y\n", **stage.external)
    assert (refused.returncode, await stage.records() == before) == (1, False)
    unread = await tgbot("restore", "--replace", "missing.backup", **stage.external)
    assert "to go on" not in unread.stderr, "the file is checked before the question"
    await tgbot("restore", "--replace", backed_up, typed=f"{fa(int(bot_id))}\n", **stage.external)
    assert await stage.records() == before
    assert redis_server.client.get("another:program") == b"stays"


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 1)])
async def test_the_question_can_be_interrupted(stage, backed_up, tmp_path, number, status):
    process = await asyncio.create_subprocess_exec(
        *(*TGBOT, "restore", "--replace", backed_up),
        env=environment(**stage.external),
        cwd=tmp_path,
        stdin=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    async with asyncio.timeout(30):
        await process.stderr.readuntil(b"to go on: ")
        process.send_signal(number)
        assert await process.wait() == status


async def test_a_program_can_back_up_from_a_thread(stage, backed_up):
    backed_up.unlink()
    settings = load_settings(stage.external, backed_up.with_name(".env"))
    assert await asyncio.to_thread(asyncio.run, backup(settings, backed_up)) == 0
    assert backed_up.exists()


async def test_a_much_larger_backup_is_kept_beside_the_new_one(
    stage, backed_up, tgbot, redis_server
):
    await tgbot("backup", backed_up, **stage.external)
    good = backed_up.read_bytes()
    redis_server.client.flushall()
    await stage.database.stamp_format()
    first, second = [await tgbot("backup", backed_up, **stage.external) for _ in range(2)]
    (kept,) = backed_up.parent.glob("games.backup.*")
    assert (kept.read_bytes(), first.returncode) == (good, 0)
    assert (kept.name in first.stderr, kept.name in second.stderr) == (True, False)


def test_a_full_disk_leaves_a_larger_backup_under_its_name(tmp_path, monkeypatch):
    path, row = tmp_path / "games.backup", Saved("key", b"string", -1, b"value")
    with writing(path, 2, "1") as add:
        add([row] * 10)
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(BackupError, match="No space"), writing(path, 2, "1") as add:
        add([row])
    assert list(tmp_path.iterdir()) == [path]
