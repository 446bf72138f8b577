"""The bot's own Redis, and its folder."""

import asyncio
import os
import shutil
import signal
import stat
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from benchmarks.crowd import Crowd
from tests.cli.test_run import embedded_server, has_ended
from tests.kit.bot_process import BotProcess
from tests.kit.redis_server import free_port
from tests.kit.stage import until
from tgbot.cli.connection import open_database
from tgbot.config.settings import Settings
from tgbot.store.embedded import server as embedded
from tgbot.store.embedded.data_folder import DataFolder
from tgbot.store.embedded.shared_folder import SharedFolder


async def asks_for_the_rules(crowd):
    person = crowd.newcomer()
    await crowd.write(person, crowd.chat_of(person), "/rules")
    await crowd.see_text(crowd.chat_of(person), "قوانین")


def files_holding(folder, *texts):
    try:
        files = [path for path in folder.rglob("*") if path.is_file()]
        return [path.name for path in files if any(t.encode() in path.read_bytes() for t in texts)]
    except FileNotFoundError:  # A rewrite has just ended.
        return files_holding(folder, *texts)


@pytest.mark.parametrize("by", ["running on", "the next start"])
async def test_a_forgotten_user_goes_from_every_file(tmp_path, by):
    crowd, folder = Crowd(), tmp_path / "data"
    crowd.questions = 1
    traces = "Zarathustra", "987654321", "a private word"
    async with crowd.serving() as settings:
        with BotProcess(tmp_path, **settings) as bot:
            table = crowd.gather()
            zara = table.people[1] = crowd.world.add_person(987654321, "Zarathustra")
            table.group.members[zara.id], chat = "member", crowd.chat_of(zara)
            await crowd.play(table)
            for text in ("a private word", "/forgetme"):
                await crowd.write(zara, chat, text)
            card = await crowd.see_button(chat, "forget!")
            assert all(files_holding(folder, trace) for trace in traces)
            await crowd.tap(zara, *card)
            await crowd.see_text(chat, "پاک شد")
            if by == "the next start":
                assert await asyncio.to_thread(bot.terminate) == 0
                bot.start()
            await until(lambda: not files_holding(folder, *traces), seconds=40)
            assert files_holding(folder, table.game_id)


async def test_a_server_without_its_socket_is_replaced_under_a_bot_and_at_a_start(tmp_path):
    crowd, folder = Crowd(patience=40), tmp_path / "data"
    async with crowd.serving() as settings:
        with BotProcess(tmp_path, **settings) as bot:
            for is_running in (True, False):
                await asks_for_the_rules(crowd)
                server = embedded_server(folder)
                if not is_running:
                    bot.kill()
                (folder / "redis.sock").unlink()
                if not is_running:
                    bot.start()
                await until(lambda server=server: has_ended(server))
            await asks_for_the_rules(crowd)
            assert bot.log.count("lost its socket") == 2


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("deleted", "data"),
        ("deleted", "long" * 25),
        ("emptied", "data"),
        ("moved", "data"),
        ("unlocked", "data"),
    ],
    ids=lambda word: word[:8],
)
async def test_no_server_goes_on_writing_to_files_that_are_gone(tmp_path, tgbot, change, name):
    crowd, folder = Crowd(patience=40), tmp_path / name
    async with crowd.serving() as settings:
        settings |= {"DATA_DIR": folder}
        with BotProcess(tmp_path, **settings) as bot:
            await asks_for_the_rules(crowd)
            server = embedded_server(folder)
            if change == "unlocked":
                (folder / "server.lock").unlink()
            elif change == "moved":
                folder.rename(tmp_path / "elsewhere")
            else:
                # The server may be replacing its file just then.
                await until(
                    lambda: shutil.rmtree(folder, ignore_errors=True) or not folder.exists()
                )
            if change == "emptied":
                folder.mkdir(exist_ok=True)
            await until(lambda: has_ended(server))
            await asks_for_the_rules(crowd)
            assert "were deleted or moved" in bot.log
            await until(lambda: ("COME BACK EMPTY" in bot.log) == (change != "unlocked"))
            server = embedded_server(folder)
            await tgbot("export", **settings)
            assert not has_ended(server), "a command knows that the bot still uses it"


@pytest.mark.parametrize("deleted", ["", "*.incr.aof", "*.base.*", "*.manifest"])
async def test_deleted_data_files_are_written_again(tmp_path, caplog, deleted):
    settings, files = Settings("1:a", data_dir=tmp_path), tmp_path / "appendonlydir"
    async with open_database(settings) as database:
        await database.stamp_format()
        await database.command("CONFIG", "SET", "rdb-key-save-delay", 2_000_000)  # As if large.
        if deleted:
            next(files.glob(deleted)).unlink()
        else:
            shutil.rmtree(files)
        await until(lambda: "have been written again" in caplog.text)
    async with open_database(settings) as database:
        assert await database.stored_format()


def test_the_one_file_of_a_redis_before_7_is_no_loss(tmp_path):
    with ExitStack() as stack:
        shared = SharedFolder(DataFolder(tmp_path), stack)
        assert not shared.has_data_files()
        (tmp_path / "appendonly.aof").touch()
        assert shared.has_data_files()


async def test_a_server_that_does_not_start_gives_its_reason(tmp_path):
    settings = Settings("1:a", data_dir=tmp_path)
    async with open_database(settings) as database:
        await database.stamp_format()
    next(tmp_path.rglob("*.incr.aof")).write_bytes(b"*2\r\nnonsense\r\n" * 5)
    with pytest.raises(embedded.EmbeddedRedisError, match="Bad file format"):
        await open_database(settings).__aenter__()


async def test_a_silent_server_gets_a_limit_and_a_message_and_sigterm_is_heard(
    tmp_path, monkeypatch
):
    settings = Settings("1:a", data_dir=tmp_path / "data")
    async with open_database(settings):
        server = embedded_server(settings.data_dir)
        server.send_signal(signal.SIGSTOP)
        try:
            with BotProcess(
                tmp_path, BOT_TOKEN="1:a", BOT_API_URL=f"http://127.0.0.1:{free_port()}"
            ) as bot:
                monkeypatch.setattr(embedded, "ANSWER_SECONDS", 1)
                with pytest.raises(embedded.EmbeddedRedisError, match="does not answer"):
                    await open_database(settings).__aenter__()
                await until(
                    lambda: any(
                        "users.lock" in f.path for f in psutil.Process(bot.process.pid).open_files()
                    )
                )
                assert await asyncio.to_thread(bot.terminate) == 0
        finally:
            server.send_signal(signal.SIGCONT)


async def test_a_command_finds_the_server_whatever_its_tmpdir(tmp_path, tgbot):
    folder = tmp_path / " ".join(["پوشهٔ بلند"] * 8)
    async with open_database(Settings("1:a", data_dir=folder)) as database:
        await database.stamp_format()
        result = await tgbot("backup", "file", BOT_TOKEN="1:a", DATA_DIR=folder, TMPDIR=tmp_path)
        assert (result.returncode, result.stdout[:12]) == (0, "Saved 2 keys")


async def test_a_folder_keeps_its_mode_and_what_is_in_it_is_private(tmp_path):
    tmp_path.chmod(0o1777)
    async with open_database(Settings("1:a", data_dir=tmp_path)) as database:
        await database.stamp_format()
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
@pytest.mark.parametrize("inside", ["", "not/yet/made"])
async def test_root_leaves_only_files_that_the_folders_owner_can_write(inside):
    with tempfile.TemporaryDirectory() as home:
        os.chown(home, 12345, 12345)
        async with open_database(Settings("1:a", data_dir=Path(home, inside))) as database:
            await database.stamp_format()
        assert {path.stat().st_uid for path in Path(home).rglob("*")} == {12345}
        assert list(Path(home).rglob("*.aof"))
