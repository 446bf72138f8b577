"""What an operator's scripts rely on: subcommands, settings, routes and metrics."""

import shutil
from pathlib import Path

import aiohttp
import pytest

from tests.kit.browser import running_playground
from tests.kit.reading import last_text
from tests.kit.redis_server import free_port
from tests.kit.stage import until
from tgbot import cli
from tgbot.cli import runner
from tgbot.config.settings import load_settings

SETTINGS = {
    "BOT_TOKEN": ("1:abc", "1:abc", ""),
    "BOT_API_URL": ("http://localhost:81/", "http://localhost:81", "https://api.telegram.org"),
    "PROXY_URL": ("socks5://localhost:82", "socks5://localhost:82", ""),
    "REDIS_URL": ("unix:///redis.sock", "unix:///redis.sock", ""),
    "DATA_DIR": ("/games", Path("/games"), None),
    "TURN_SECONDS": ("5", 5, 21600),
    "FLOOD_CONTROL": ("off", False, True),
    "WEBHOOK_URL": ("https://localhost/hook", "https://localhost/hook", ""),
    "WEBHOOK_SECRET": ("s3cret", "s3cret", ""),
    "HOST": ("::1", "::1", "127.0.0.1"),
    "PORT": ("83", 83, None),
    "LOG_FORMAT": ("json", "json", "text"),
    "LOG_LEVEL": ("debug", "debug", "info"),
}
"""Each as it is written, as it is read, and its default."""
METRICS = (
    'tgbot_updates_total{outcome="handled"}',
    "tgbot_update_latency_seconds_count",
    'tgbot_messages_total{outcome="sent"}',
    "tgbot_telegram_429_total",
    'tgbot_queue_depth{queue="inbox"}',
    'tgbot_queue_age_seconds{queue="outbox"}',
    "tgbot_running_games",
)


async def request(method, url, **options):
    async with aiohttp.request(method, url, **options) as response:
        return response.status, await response.read()


@pytest.mark.parametrize("line", ["run", "export", "doctor", "backup file", "restore file"])
def test_a_subcommand_takes_its_arguments(line, monkeypatch, tmp_path):
    name, *files = line.split()
    given = []

    async def command(_, **options):
        given.append(options.get("file"))
        return 0

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "set_up_logging", lambda _: None)
    monkeypatch.setattr(f"tgbot.cli.{cli.COMMANDS[name][0]}.{name}", command)
    assert (cli.main(line.split()), given) == (0, [Path(*files) if files else None])


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_a_flag_is_known(flag):
    with pytest.raises(SystemExit, match="0"):
        cli.main([flag])


def test_settings_keep_their_names_and_defaults(tmp_path):
    given = load_settings({name: written for name, (written, *_) in SETTINGS.items()}, tmp_path)
    defaults = load_settings({}, tmp_path)
    for name, (_, read, default) in SETTINGS.items():
        assert getattr(given, name.lower()) == read
        assert name == "DATA_DIR" or getattr(defaults, name.lower()) == default
    assert defaults.data_dir.name == "break-the-code"


async def test_the_bot_serves_its_routes_and_metrics(stage, sara):
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    await stage.restart(port=port)
    await sara.says("/rules")
    assert await request("GET", f"{site}/healthz") == (200, b"ok\n")
    _, metrics = await request("GET", f"{site}/metrics")
    assert set(METRICS) <= {line.split()[0] for line in metrics.decode().splitlines()}

    await stage.restart(webhook_url=f"{site}/any/path", webhook_secret="s3cret")
    await until(lambda: stage.world.updates.webhook_url)
    secret = {"X-Telegram-Bot-Api-Secret-Token": "s3cret"}
    status, _ = await request("POST", f"{site}/any/path", json={"update_id": 1}, headers=secret)
    assert status == 200


async def test_the_playground_opens_its_saved_chats_and_serves_its_routes(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data/format-1/playground.msgpack", tmp_path)
    async with running_playground(tmp_path) as running:
        state = running.emulator.world.state
        assert "قوانین" in last_text(state.chats[101])
        assert running.service.app.clock.skipped == 3600
        posts = {
            "write": {"user": 101, "chat": 101, "text": "/help"},
            "tap": {"user": 101, "chat": 101, "message": 2, "data": "help::0:"},
            "open": {"user": 101, "url": "https://t.me/BreakTheCodeBot?start=games_"},
            "jump": {"seconds": 60},
        }
        for path, body in posts.items():
            assert (await request("POST", f"{running.address}/api/{path}", json=body))[0] == 200
        photo = f"photos/{state.keep_photo(b'jpeg')}"
        for path in ("", "api/state", "static/app.js", "fonts/Vazirmatn-Bold.ttf", photo):
            assert (await request("GET", f"{running.address}/{path}"))[0] == 200, path
