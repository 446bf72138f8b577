import re
import socket
import time

import pytest

from benchmarks.crowd import Crowd
from tests.kit.redis_server import RedisServer, free_port
from tests.kit.spec import problems_with_call
from tgbot.cli.doctor.redis_checks import redis_findings
from tgbot.config.settings import Settings
from tgbot.playground.emulator import LostReply, Relay
from tgbot.playground.errors import ApiError, bad_request
from tgbot.store.backup.folder import BackupFolder


async def test_a_sound_set_up_passes(tgbot, tmp_path):
    async with Crowd().serving() as settings:
        bare = (await tgbot("doctor", **settings)).stdout
        folder = BackupFolder(tmp_path, settings["BOT_TOKEN"].partition(":")[0])
        folder.new_file(time.time() - 3 * 3600, "0123abcd", 0).touch()
        result = await tgbot("doctor", **settings, OWNER_IDS="۱۲۳، 456", BACKUP_DIR=tmp_path)
    assert "Send /id to the bot" in bare
    assert "123, 456 gets /admin" in result.stdout
    assert "the newest is 3 hours old" in result.stdout
    assert result.returncode == 0
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["ok"] * 13


async def test_it_says_when_inline_mode_is_off(tgbot):
    crowd = Crowd()
    crowd.world.has_inline_mode = False
    async with crowd.serving() as settings:
        result = await tgbot("doctor", **settings)
    assert result.returncode == 0
    assert "/setinline" in result.stdout.partition("inline: inline mode is off")[2].splitlines()[1]


@pytest.mark.parametrize(
    ("changes", "failing", "fix"),
    [
        ({"BOT_TOKEN": ""}, "token", "/newbot"),
        ({"BOT_TOKEN": "4242:hunter2"}, "token", "@BotFather"),
        ({"PROXY_URL": "socks5://me:hunter2@127.0.0.1:{closed}"}, "proxy", "PROXY_URL"),
        ({"REDIS_URL": "redis://:hunter2@127.0.0.1:{closed}"}, "redis", "REDIS_URL"),
    ],
    ids=["no token", "wrong token", "proxy", "redis"],
)
async def test_each_fault_is_named_with_its_fix(tgbot, changes, failing, fix):
    async with Crowd().serving() as settings:
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            given = {name: v.format(closed=closed.getsockname()[1]) for name, v in changes.items()}
            result = await tgbot("doctor", **settings | given)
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


@pytest.mark.parametrize("command", ["doctor", "run"])
async def test_a_wrong_relay_path_is_named(tgbot, command):
    async with Crowd().serving() as settings:
        result = await tgbot(command, **settings | {"BOT_API_URL": settings["BOT_API_URL"] + "/x"})
    said = result.stdout + result.stderr
    assert (result.returncode, "BOT_API_URL answers 404" in said) == (1 + (command == "run"), True)
    assert "BotFather" not in said


@pytest.mark.parametrize(
    ("relay", "status"),
    [(Relay(drops_json=True, always_200=True), 0), (Relay(drops_forms=True), 1)],
)
async def test_a_relay_passes_only_if_the_bot_would_work_through_it(tgbot, relay, status):
    crowd = Crowd()
    crowd.emulator.relay = relay
    async with crowd.serving() as settings:
        result = await tgbot("doctor", **settings)
    assert (result.returncode, "without their parameters" in result.stdout) == (status, status)


@pytest.mark.parametrize(("host", "status"), [("bot.invalid", 1), ("127.0.0.1", 0)])
async def test_a_webhook_is_tried_and_left_unset(tgbot, host, status):
    crowd, url = Crowd(), f"http://{host}:{free_port()}/"
    async with crowd.serving() as settings:
        result = await tgbot("doctor", WEBHOOK_URL=url, WEBHOOK_SECRET="s3cret", **settings)
    assert (result.returncode, "https url" in result.stdout.lower()) == (status, status)
    assert crowd.world.updates.webhook_url == ""


async def test_a_chat_gets_each_kind_of_message_and_is_left_as_it_was(tgbot):
    crowd, calls = Crowd(flood_control=True), []
    crowd.emulator.observers.append(calls.append)
    group = crowd.gather().group
    async with crowd.serving() as settings:
        result = await tgbot("doctor", "--chat", str(group.id), **settings)
    for kind in ("text", "keyboard", "edit", "button removal", "picture", "picture by id"):
        assert f"ok    {kind}: " in result.stdout
    assert "ok    ephemeral messages: " in result.stdout
    assert (result.returncode, group.last_message_id, group.messages) == (0, 4, {})
    assert [problem for call in calls for problem in problems_with_call(call)] == []


async def test_a_kind_that_is_refused_is_named_and_the_rest_is_cleaned_up(tgbot):
    crowd = Crowd()
    no_photos = bad_request("not enough rights to send photos to the chat")
    crowd.emulator.fault = lambda call: no_photos if call.method == "sendPhoto" else None
    crowd.emulator.methods.knows_ephemeral = False
    group = crowd.gather().group
    async with crowd.serving() as settings:
        result = await tgbot("doctor", "--chat", str(group.id), **settings)
    assert "ephemeral messages: the server does not have them" in result.stdout
    assert "to send photos" in result.stdout.partition("FAIL  picture:")[2]
    assert (result.returncode, group.last_message_id, group.messages) == (1, 2, {})


async def test_a_chat_that_never_pressed_start_is_told_to(tgbot):
    crowd = Crowd()
    async with crowd.serving() as settings:
        result = await tgbot("doctor", "--chat", str(crowd.newcomer().id), **settings)
    assert "press Start" in result.stdout.partition("FAIL  text:")[2]
    assert (result.returncode, result.stdout.count("FAIL")) == (1, 1)


async def test_a_passing_401_is_no_wrong_token_and_a_lost_reply_is_no_refusal(tgbot):
    crowd = Crowd()
    faults = {"getMe": ApiError(401, "Unauthorized"), "sendMessage": LostReply()}
    crowd.emulator.fault = lambda call: faults.pop(call.method, None)
    async with crowd.serving() as settings:
        report = (await tgbot("doctor", "--chat", str(crowd.gather().group.id), **settings)).stdout
    assert ("ok    token" in report, "may be in the chat" in report) == (True, True)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("CONFIG SET maxmemory 1", "used memory > 'maxmemory'"),
        ("CONFIG SET min-replicas-to-write 1", "NOREPLICAS"),
        ("ACL SETUSER default -@scripting", "no permissions to run the 'evalsha' command"),
        ("ACL SETUSER default -xadd", "can't run this command|no permissions to run"),
        ("ACL SETUSER default -sadd", "can't run this command|no permissions to run"),
    ],
    ids=["full", "refuses writes", "forbids scripts", "forbids xadd", "forbids sadd"],
)
async def test_a_redis_on_which_the_bot_cannot_work_fails_with_its_own_reason(
    tmp_path, command, reason
):
    with RedisServer(tmp_path) as redis:
        redis.client.execute_command(*command.split())
        found = [each async for each in redis_findings(Settings("1:a", redis_url=redis.url))]
        (play,) = [finding for finding in found if finding.subject == "play"]
        assert (play.verdict, bool(re.search(reason, play.detail))) == ("FAIL", True), play
        assert redis.client.dbsize() == 0


@pytest.mark.parametrize("command", ["lrange", "zscan", "hscan", "sscan"])
async def test_it_tries_what_only_a_backup_does_and_leaves_the_data_alone(tmp_path, command):
    with RedisServer(tmp_path) as redis:
        redis.client.set("btc:1:lost", "damaged")
        redis.client.execute_command("ACL", "SETUSER", "default", f"-{command}")
        found = [each async for each in redis_findings(Settings("1:a", redis_url=redis.url))]
        assert [finding.subject for finding in found if finding.verdict != "ok"] == ["backup"]
        assert redis.client.keys() == [b"btc:1:lost"]
