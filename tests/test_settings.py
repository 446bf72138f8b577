import pytest

from tgbot.settings import SettingsError, load_settings


@pytest.mark.parametrize(
    "content",
    [
        b"BOT_TOKEN=1:abc\nTURN_SECONDS=60",
        b"\xef\xbb\xbfBOT_TOKEN=1:abc\r\nTURN_SECONDS=60\r\n",
        b'# ours\n\nexport BOT_TOKEN = "1:abc"  # secret\n'
        b"  TURN_SECONDS='60'\nPROXY_URL=\nOTHER=x\n",
        "bot_token=\u200f1:abc\nTURN_SECONDS=۶۰".encode(),
        "BOT_TOKEN=1:abc\r\nTURN_SECONDS=60".encode("utf-16"),
    ],
)
def test_ordinary_ways_of_writing_the_file_read_the_same(tmp_path, content):
    (tmp_path / ".env").write_bytes(content)
    assert load_settings({}, tmp_path / ".env") == load_settings(
        {"BOT_TOKEN": "1:abc", "TURN_SECONDS": "60"}, tmp_path
    )


def test_the_environment_wins_and_dollars_stay_dollars(tmp_path):
    (tmp_path / ".env").write_text("PORT=1\nREDIS_URL=redis://:${x}@db")
    settings = load_settings({"PORT": "2"}, tmp_path / ".env")
    assert (settings.port, settings.redis_url) == (2, "redis://:${x}@db")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOT_TOKEN", "hunter2"),
        ("BOT_API_URL", "example.org"),
        ("PROXY_URL", "ftp://me:hunter2@proxy"),
        ("REDIS_URL", "redis://:hunter2@db:port"),
        ("TURN_SECONDS", "4"),
        ("TURN_SECONDS", "6h"),
        ("FLOOD_CONTROL", "maybe"),
        ("WEBHOOK_URL", "https://example.org/hook"),
        ("WEBHOOK_SECRET", "hunter2!"),
        ("PORT", "70000"),
        ("LOG_FORMAT", "xml"),
    ],
)
def test_a_bad_value_is_named_but_not_shown(tmp_path, name, value):
    with pytest.raises(SettingsError, match=name) as raised:
        load_settings({name: value}, tmp_path)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("line", ["BOT_TOKEN: 1:hunter2", 'BOT_TOKEN="1:hunter2', "1:hunter2"])
def test_a_line_that_cannot_be_read_is_not_skipped(tmp_path, line):
    (tmp_path / ".env").write_text(f"PORT=1\n\n{line}\n")
    with pytest.raises(SettingsError, match="line 3") as raised:
        load_settings({}, tmp_path / ".env")
    assert "hunter2" not in str(raised.value)
