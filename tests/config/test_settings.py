from pathlib import Path

import pytest

from tgbot.config.settings import SettingsError, load_settings


@pytest.mark.parametrize(
    "content",
    [
        b"BOT_TOKEN=1:abc\nTURN_SECONDS=60",
        b"\xef\xbb\xbfBOT_TOKEN=1:abc\r\nTURN_SECONDS=60\r\n",
        b'# ours\n\nexport BOT_TOKEN = "1:abc"  # secret\n'
        b"  TURN_SECONDS='60'\nPROXY_URL=\nOTHER=x\n",
        "bot_token=\u200f1:abc\nTURN_SECONDS=۶۰".encode(),
    ],
)
def test_ordinary_ways_of_writing_the_file_read_the_same(tmp_path, content):
    (tmp_path / ".env").write_bytes(content)
    assert load_settings({}, tmp_path / ".env") == load_settings(
        {"BOT_TOKEN": "1:abc", "TURN_SECONDS": "60"}, tmp_path
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "cp1256"])
def test_a_file_that_is_not_utf_8_gets_one_line_on_how_to_save_it(tmp_path, encoding):
    (tmp_path / ".env").write_bytes("# ربات\nBOT_TOKEN=1:hunter2".encode(encoding))
    with pytest.raises(SettingsError, match=r"^\S+env is not UTF-8\. Save it .*$") as raised:
        load_settings({}, tmp_path / ".env")
    assert "hunter2" not in str(raised.value)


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


@pytest.mark.parametrize(
    "line", ["BOT_TOKEN: 1:hunter2", 'BOT_TOKEN="1:hunter2', "1:hunter2", "ذخف=1:hunter2"]
)
def test_a_line_that_cannot_be_read_is_not_skipped(tmp_path, line):
    (tmp_path / ".env").write_text(f"PORT=1\n\n{line}\n")
    with pytest.raises(SettingsError, match="line 3") as raised:
        load_settings({}, tmp_path / ".env")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "pasted", "meant"),
    [
        ("BOT_TOKEN", "۱۲۳:abc\u200f", "123:abc"),
        ("BOT_TOKEN", "«bot123:a\u200cbc»", "123:abc"),
        ("BOT_TOKEN", "<123:abc>", "123:abc"),
        ("BOT_API_URL", "https://relay.example/x/bot1:a-b/getMe", "https://relay.example/x"),
        ("BOT_API_URL", "HTTP://localhost:۸۰۸۱/bot/", "http://localhost:8081"),
        ("PROXY_URL", "socks5://host", "socks5://host:1080"),
        ("PROXY_URL", "socks5h://me:pw@[::1]:/", "socks5h://me:pw@[::1]:1080/"),
        ("PROXY_URL", "\u202bsocks://۱۲۷٫۰٫۰٫۱:۱۰۸۰۸\u202c", "socks5://127.0.0.1:10808"),
        ("PROXY_URL", "“http://me:۱۲@host:3128”", "http://me:۱۲@host:3128"),
        (
            "PROXY_URL",
            "https://t.me/socks?server=h&port=1&user=me&pass=a%2Fb",
            "socks5://me:a%2Fb@h:1",
        ),
        ("PROXY_URL", "tg://socks?server=1.2.3.4&port=9", "socks5://1.2.3.4:9"),
        ("PROXY_URL", "t.me/socks?server=h&amp;port=9&user=u&pass=a+b", "socks5://u:a%2Bb@h:9"),
        ("BOT_API_URL", "https://relay.example/bot<token>/METHOD_NAME", "https://relay.example"),
        ("BOT_API_URL", "https://relay.example/bot{token}/", "https://relay.example"),
        ("REDIS_URL", "redis://db?protocol=3&db=2&decode_responses=True", "redis://db?db=2"),
        (
            "BOT_API_URL",
            "https://a.example/?to=https://b.example/",
            "https://a.example/?to=https://b.example",
        ),
        ("BOT_API_URL", "https://a.example/?key=1&path=", "https://a.example/?key=1&path="),
        ("PROXY_URL", "socks5://me:pw@host:1080#home", "socks5://me:pw@host:1080"),
        ("PROXY_URL", "socks5://host:1080?udp=1", "socks5://host:1080"),
        ("PROXY_URL", "socks5://host?udp=1", "socks5://host:1080"),
        ("BOT_API_URL", "https://a.example/index.php?", "https://a.example/index.php?"),
        ("BOT_API_URL", "https://a.example/index.php?/", "https://a.example/index.php?"),
        ("BOT_API_URL", "https://api.telegram.org/?", "https://api.telegram.org"),
        ("BOT_API_URL", "https://a.example/bot1:a-b/getUpdates?", "https://a.example"),
        ("BOT_API_URL", "https://a.example/?to=b.example", "https://a.example/?to=b.example"),
        ("REDIS_URL", "redis://db/0#live", "redis://db/0"),
        ("REDIS_URL", "valkey://db:۶۳۷۹/۲", "redis://db:6379/2"),
        ("REDIS_URL", "rediss://db?ssl_cert_reqs=none", "rediss://db?ssl_cert_reqs=none"),
        ("REDIS_URL", "unix:///run/r.sock?db=1", "unix:///run/r.sock?db=1"),
        ("DATA_DIR", "\u2066/srv/بازی\u200cها۲\u2069", Path("/srv/بازی\u200cها۲")),
        ("DATA_DIR", "$HOME/games", Path.home() / "games"),
        ("TURN_SECONDS", "۲۱٬۶۰۰", 21600),
        ("FLOOD_CONTROL", "خاموش", False),
        ("WEBHOOK_SECRET", "abc۱", "abc1"),
        ("REDIS_URL", "redis://u:p\\a]s[@db/0", "redis://u:p%5Ca%5Ds%5B@db/0"),
        ("PROXY_URL", "socks5://127.0.0.1：10\u200c80", "socks5://127.0.0.1:1080"),
        ("PROXY_URL", "t.me/socks?server=h&port=1&user=a&pass=b#c", "socks5://a:b%23c@h:1"),
        ("HOST", "[::1]", "::1"),
        ("HOST", "۰.۰.۰.۰", "0.0.0.0"),
        ("PORT", "'٨٠٨٠'", 8080),
        ("LOG_LEVEL", "WARN", "warning"),
    ],
)
def test_a_pasted_value_is_read_as_meant(tmp_path, name, pasted, meant):
    (tmp_path / ".env").write_text(f"\u200f# تنظیمات\n\u200f{name}\u200c\u200e=\u200f{pasted}\n")
    for settings in (load_settings({name: pasted}, tmp_path), load_settings({}, tmp_path / ".env")):
        assert getattr(settings, name.lower()) == meant


@pytest.mark.parametrize(
    ("name", "pasted", "advice"),
    [
        (
            "PROXY_URL",
            "https://t.me/proxy?server=h&port=443&secret=hunter2",
            "cannot carry the Bot API",
        ),
        ("PROXY_URL", "tg://proxy?server=h&port=443&secret=hunter2", "cannot carry the Bot API"),
        ("PROXY_URL", "telegram.me/proxy?server=h&secret=hunter2", "cannot carry the Bot API"),
        ("PROXY_URL", "https://t.me/some_channel", "like socks5://"),
        ("PROXY_URL", "vless://hunter2@h:443?type=ws#x", "local address"),
        ("PROXY_URL", "127.0.0.1:1080", "like socks5://"),
        ("PROXY_URL", "socks5://me:hunter2#1@h:1", "%23"),
        ("PROXY_URL", "http://example.org/proxy.pac", "like socks5://"),
        ("PROXY_URL", "https://panel.example:2096/sub/hunter2", "like socks5://"),
        ("PROXY_URL", "socks5://me:1234/hunter2@h:1", "%2F"),
        ("PROXY_URL", "socks5://me:1234?hunter2@h:1", "%3F"),
        ("PROXY_URL", "http://me:p@ss#hunter2@h:1", "%23"),
        ("REDIS_URL", "redis://:p@ss#hunter2@db", "%23"),
        ("REDIS_URL", "redis://db?password=abc#hunter2", "%23"),
        ("PROXY_URL", "socks5://a..b:1", "like socks5://"),
        ("BOT_API_URL", "https://t.me/SomeBot", "not a Telegram link"),
        ("BOT_API_URL", "https://relay.example/?key=hunter2", "like https://"),
        ("BOT_API_URL", "https://relay.example/?key=hunter2/", "like https://"),
        ("PROXY_URL", "socks5://me:hunter2@host:1080#@channel", "label"),
        ("REDIS_URL", "redis://db/games", "6379/0"),
        ("REDIS_URL", "redis://:hunter2@db?tls=true", "option"),
        ("REDIS_URL", "unix://run/redis.sock", "unix://"),
        ("DATA_DIR", "$NO_SUCH_VARIABLE/games", "like /var/lib"),
        ("DATA_DIR", "/srv/\ufffd\ufffd", "UTF-8"),
        ("TURN_SECONDS", "1,5", "whole number"),
        ("WEBHOOK_URL", "https://example.org/{token}", "like https://"),
        ("HOST", "0.0.0.0:8080", "without a port"),
        ("HOST", "127.0.0.256", "IP address"),
        ("HOST", "8080", "without a port"),
        ("PROXY_URL", "socks5://127،0،0،1:1080", "like socks5://"),
        ("PROXY_URL", "https://t.me", "like socks5://"),
        ("REDIS_URL", "redis://db?retry=3", "option"),
        ("REDIS_URL", "unix://", "unix://"),
        ("REDIS_URL", "redis://u:hunter2]x[@", "6379/0"),
        *(
            ("DATA_DIR", slip, "like /var/lib")
            for slip in ("# default", "“/srv/a", "/srv/a،", "C:/a", "DATA_DIR=/a", "/" + "a" * 300)
        ),
    ],
)
def test_a_value_that_cannot_be_meant_gets_one_line_on_how_to_write_it(
    tmp_path, name, pasted, advice
):
    with pytest.raises(SettingsError, match=f"^{name} .*{advice}.*$") as raised:
        load_settings({name: pasted}, tmp_path)
    assert "hunter2" not in str(raised.value)


def test_a_comment_after_an_empty_value_is_no_value(tmp_path):
    (tmp_path / ".env").write_text("DATA_DIR= # the default\nPROXY_URL=  # none for now\n")
    assert load_settings({}, tmp_path / ".env") == load_settings({}, tmp_path)


@pytest.mark.parametrize("line", ["BOT_TOKEN=1:hunter2", "REDIS_URL=redis://:hunter2@db"])
def test_an_empty_line_undoes_an_earlier_one_with_a_warning(tmp_path, caplog, line):
    name = line.partition("=")[0]
    (tmp_path / ".env").write_text(f"{line}\n{name}=\n")
    assert load_settings({}, tmp_path / ".env") == load_settings({}, tmp_path)
    assert (f"{name} is given a value" in caplog.text, "hunter2" in caplog.text) == (True, False)


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("BOTTOKEN=1:hunter2", "BOT_TOKEN"),
        ("TELEGRAM_TOKEN=1:hunter2", "BOT_TOKEN"),
        ("REDIS_URI=redis://db", "REDIS_URL"),
        ("REDIS_URI=redis://db\nREDIS_URL=redis://db\nDOMAIN=example.org", None),
    ],
)
def test_a_misspelt_name_is_pointed_out(tmp_path, caplog, lines, meant):
    (tmp_path / ".env").write_text(lines)
    load_settings({}, tmp_path / ".env")
    asked = [message.partition("Did you mean ")[2] for message in caplog.messages]
    assert (asked, "hunter2" in caplog.text) == ([f"{meant}?"] if meant else [], False)
