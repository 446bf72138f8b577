import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.kit.stage import Stage, until
from tgbot.config.settings import SettingsError
from tgbot.rules.clock import DAY, MINUTE
from tgbot.store.backup.file import reading
from tgbot.store.backup.folder import BackupFolder
from tgbot.store.backup.operations import restore

EVENING = Path(__file__).parents[1] / "data" / "format-1" / "evening.backup"


@pytest.fixture
async def folder(stage, sara, tmp_path):
    """That of a bot with a running game, which has taken its first backup."""
    await stage.game(2)
    await stage.restart(backup_keep=2, backup_dir=tmp_path / "backups", owner_ids=(sara.id,))
    folder = BackupFolder(tmp_path / "backups", stage.settings.namespace)
    await until(folder.files)
    return folder


async def next_backup(stage, folder, keeping):
    newest = folder.newest()
    await stage.wait(DAY + 1)
    await until(lambda: folder.newest() != newest and len(folder.files()) == keeping)


async def test_one_is_taken_a_day_and_the_last_few_are_kept(stage, sara, folder):
    first = folder.newest()
    await stage.restart()
    await stage.wait(5 * MINUTE)
    assert folder.files() == [first]
    assert "آخرین بکاپ: ۵ دقیقه پیش" in await sara.says("/admin")
    for _ in range(2):
        await next_backup(stage, folder, keeping=2)
    assert first not in folder.files()
    assert folder.newest().path.stat().st_mode & 0o077 == 0


@pytest.mark.logs_errors
async def test_the_alerts_command_brings_the_games_back_but_nobody_who_was_forgotten(
    stage, sara, maryam, folder, tgbot, redis_server, caplog
):
    await maryam.says("/start")
    await next_backup(stage, folder, keeping=2)
    before = await stage.records()
    await maryam.plays("/forgetme")
    await stage.wait(3)
    await until(folder.forgettings)
    redis_server.client.flushall()
    await until(lambda: "restore" in sara.has_seen and "COME BACK EMPTY" in caplog.text)
    await stage.stop()
    _, *arguments = shlex.split(re.search("tgbot restore.*", sara.has_seen)[0])
    url, token = stage.settings.redis_url, stage.world.token
    done = await tgbot(*arguments, typed=stage.settings.namespace, REDIS_URL=url, BOT_TOKEN=token)
    assert (done.returncode, "stay forgotten" in done.stdout) == (0, True)
    await stage.start()
    await stage.wait(5)
    assert [each | {"deadline": 0} for each in await stage.records()] == [
        each | {"deadline": 0} for each in before
    ]
    assert "مریم" not in stage.stored(redis_server)


@pytest.mark.logs_errors
async def test_backups_of_an_emptied_redis_push_out_no_good_one(stage, sara, folder, redis_server):
    good = folder.newest()
    await stage.stop()
    redis_server.client.flushall()
    await stage.start()
    await until(lambda: str(good.path) in sara.has_seen)
    await stage.wait(DAY + 1)
    assert "ردیس خالی شده" in await sara.says("/admin")
    assert folder.files() == [good]
    redis_server.client.delete(stage.database.prefix + "emptied")  # As after its seven days.
    for count in (2, 3, 3):
        await next_backup(stage, folder, keeping=count)
    assert good in folder.files()

    await stage.stop()
    await restore(stage.database, good.path, lambda *_: None, replace=True)
    stage.lose_time(5)
    await stage.start()
    await until(lambda: folder.newest().label == good.label)


async def test_a_restored_backup_that_was_taken_by_hand_raises_no_alarm(
    stage, sara, folder, redis_server
):
    await stage.stop()
    redis_server.client.delete(stage.database.prefix + "origin")  # A released backup has none.
    stage.lose_time(5)
    await stage.start()
    await until(lambda: len(folder.files()) == 2)
    await stage.settle()
    assert "🚨" not in sara.has_seen


async def test_someone_forgotten_just_before_a_stop_is_recorded(stage, ali, folder):
    await ali.plays("/forgetme")
    await stage.stop()
    assert list(folder.forgettings()) == [stage.database.alias_of(ali.id)]


@pytest.mark.logs_errors
async def test_none_is_taken_onto_a_nearly_full_disk(stage, sara, folder, monkeypatch):
    usage = shutil.disk_usage(folder.path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**6))
    await stage.wait(DAY + 1)
    await until(lambda: "nearly full" in sara.has_seen)
    assert len(folder.files()) == 1


async def test_data_of_an_older_format_is_opened_only_after_a_backup(redis_server, tmp_path):
    async with Stage(redis_server.url, bot_id=1).running(start=False) as stage:
        await restore(stage.database, EVENING, lambda *_: None)
        (tmp_path / "a file").touch()
        await stage.start(backup_keep=7, backup_dir=tmp_path / "a file")
        with pytest.raises(SettingsError, match="the data is untouched"):
            await stage.bots.pop()[-1]
        await stage.start(backup_dir=tmp_path)
        await stage.settle()
    with reading(BackupFolder(tmp_path, "1").files()[0].path) as backup:
        assert backup.format == 1
