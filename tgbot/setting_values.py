"""Reading each setting's value as people paste it. What cannot be read raises `ValueError`."""

import ipaddress
import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

from redis.asyncio import BlockingConnectionPool
from redis.exceptions import RedisError

from tgbot.rules.clock import DAY

SOCKS_PORT = 1080
_MARKS = "\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
"""What a right-to-left keyboard or editor puts in unseen."""
_JOINERS = "\u200c\u200d"
_QUOTES = ('""', "''", "``", "“”", "”“", "‘’", "«»", "»«", "<>")
_AS_ASCII = str.maketrans("٫۔–—−", "..---", _JOINERS + "ـ")
_HOST = re.compile(r"(?!-)(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?", re.IGNORECASE)
_TELEGRAM_LINK = re.compile(
    r"(?:tg:/*|(?:https?://)?(?:www\.)?(?:t\.me|telegram\.(?:me|dog))(?:/|$))(\w*)/?\??(.*)",
    re.IGNORECASE,
)
_TUNNELS = (
    "vless",
    "vmess",
    "ss",
    "ssr",
    "trojan",
    "hysteria",
    "hysteria2",
    "hy2",
    "tuic",
    "wireguard",
)
_REDIS_OPTIONS = (
    r"db|username|password|client_name|lib_name|lib_version|health_check_interval|timeout"
    r"|retry_on_timeout|socket_(timeout|connect_timeout|keepalive|read_size)|ssl_\w+"
)
_CUT_PASSWORD = (
    "seems to have # / or ? in its password. "  # noqa: S105
    "Write those as %23 %2F and %3F, and leave out any label after #"
)
_OURS_TO_SET = "protocol|decode_responses|encoding|encoding_errors|max_connections"
"""Options that a provider's address may come with. The bot works only with its own values."""


class Mistaken(Exception):
    """For a value that calls for more than what is expected. It follows the setting's name."""


def without_marks(text: str) -> str:
    """For a whole file. A half-space stays in a value, where it can be part of a folder's name."""
    text = re.sub(f"[{_MARKS}]", "", text)
    return re.sub("(?m)^[^=\n]*=?", lambda name: re.sub(f"[{_JOINERS}]", "", name[0]), text)


def tidy(value: str) -> str:
    value = re.sub(f"[{_MARKS}]", "", value).strip().strip(_JOINERS).strip()
    return value[1:-1].strip() if value[:1] + value[-1:] in _QUOTES and len(value) > 1 else value


def readable(value: str) -> str:
    if re.search("[\x00-\x1f\ufffd\udc80-\udcff]", value):
        raise Mistaken("has a character that cannot be read. Retype it, and save the file as UTF-8")
    return value


def in_latin(value: str) -> str:
    """With Persian and Arabic digits, and wide signs, as their Latin selves."""
    text = unicodedata.normalize("NFKC", value).translate(_AS_ASCII)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _matching(pattern: str) -> Callable[[str], str]:
    def read(value: str) -> str:
        if not (found := re.fullmatch(pattern, in_latin(value))):
            raise ValueError
        return found[1]

    return read


def _host(value: str) -> str:
    host = in_latin(value).removeprefix("[").removesuffix("]")
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    if not _HOST.fullmatch(host) or re.fullmatch(r"(?!0$)[\d.]+", host):
        raise ValueError
    return host


def _url(value: str, *schemes: str) -> SplitResult:
    """A password keeps its digits as they are. A label after # is dropped."""
    scheme, _, rest = value.partition("://")
    found = re.fullmatch(r"([^/?#]*@)?([^/?#]*)([^#]*)(#.*)?", rest)
    if re.match(r"[^/?#@:\[]*:(?!\d+[/?])[^/?#@]*[/?#][^@]*@|.*#.*@|.*[?&]password=.*#", rest):
        raise Mistaken(_CUT_PASSWORD)
    if (
        found is None
        or (scheme := in_latin(scheme).lower()) not in schemes
        or re.search(r"\s", value)
    ):
        raise ValueError
    parts = urlsplit(f"{scheme}://{found[1] or ''}{in_latin(found[2])}{found[3]}")
    if re.search("[،؛؟]", parts.netloc.rpartition("@")[2]):
        raise ValueError
    if scheme != "unix":
        _host((parts.hostname or "").encode("idna").decode())
    if parts.port == 0:
        raise ValueError
    return parts


def _api_root(value: str) -> str:
    if _TELEGRAM_LINK.fullmatch(value):
        raise Mistaken(
            "is the address of a Bot API server, not a Telegram link. Usually it is left empty"
        )
    parts = _url(value, "http", "https")
    # The token and the method are added at the end. That suits ?to=<address>, but not ?key=abc.
    if re.search(r"=[\w-]+/*$", parts.query):
        raise ValueError
    root = parts.geturl() + "?" * (value.endswith("?") and parts.hostname != "api.telegram.org")
    # An address from a browser or a manual ends with those two.
    after_bot = r"\d+(:|%3[Aa])[\w-]+|<\w+>|\$?\{\w*\}"
    ending = rf"(?<![:/])(/+bot(({after_bot})(/[\w<>{{}}]+)?\??)?)?/*$"
    return re.sub(ending, "", root, count=1)


def _proxy(value: str) -> str:
    if link := _TELEGRAM_LINK.fullmatch(value):
        value = _proxy_in_link(link[1].lower(), link[2])
    if value.partition("://")[0].lower() in _TUNNELS:
        raise Mistaken(
            "is a link for a tunnel program. Run that program, and give its local address, "
            "like socks5://127.0.0.1:1080"
        )
    parts = _url(value, "http", "https", "socks", "socks5", "socks5h")
    if "@" in parts.path + parts.query:
        raise Mistaken(_CUT_PASSWORD)
    if parts.path.strip("/"):
        raise ValueError
    parts = parts._replace(query="")
    if parts.scheme.startswith("socks") and parts.port is None:
        parts = parts._replace(netloc=f"{parts.netloc.rstrip(':')}:{SOCKS_PORT}")
    return parts._replace(scheme="socks5" if parts.scheme == "socks" else parts.scheme).geturl()


def _proxy_in_link(kind: str, query: str) -> str:
    if kind == "proxy":
        raise Mistaken(
            "is an MTProto proxy, and MTProto proxies cannot carry the Bot API. "
            "Give an http:// or socks5:// proxy"
        )
    if kind != "socks":
        raise ValueError
    given = dict(parse_qsl(query.replace("&amp;", "&").replace("+", "%2B")))
    user, password = (quote(given.get(name, ""), safe="") for name in ("user", "pass"))
    login, server = f"{user}:{password}@" if user else "", given["server"]
    return f"socks5://{login}{f'[{server}]' if ':' in server else server}:{given.get('port', '')}"


def _redis(value: str) -> str:
    parts = _url(re.sub("(?i)^valkey", "redis", value), "redis", "rediss", "unix")
    path = parts.path if parts.scheme == "unix" else in_latin(parts.path)
    options = [
        each for each in parts.query.split("&") if not re.match(f"$|({_OURS_TO_SET})=", each)
    ]
    if not re.fullmatch("/.+" if parts.scheme == "unix" else r"/?|/\d+/?", path) or (
        parts.scheme == "unix" and parts.hostname not in (None, "localhost")
    ):
        raise ValueError
    url = f"{parts.scheme}://{parts.netloc}{path}" + (f"?{'&'.join(options)}" if options else "")
    try:
        if not all(re.match(f"({_REDIS_OPTIONS})=", option) for option in options):
            raise ValueError
        BlockingConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, RedisError):
        raise Mistaken("has an option after ? that the bot cannot use. Leave it out") from None
    return url


def _webhook(value: str) -> str:
    parts = _url(value, "https", "http")
    if re.search("[{}]", unquote(parts.path)):
        raise ValueError
    return parts.geturl()


def _folder(value: str) -> Path:
    as_written = Path(value).expanduser()
    if os.path.exists(as_written):  # noqa: PTH110  (which, unlike Path's, never raises)
        return as_written
    expanded = os.path.expandvars(value)
    slips = r"""\$[{\w]|^[A-Za-z]:[\\/]|^%\w+%|^#|^\w+=|^["'“”«»]|["“”«»،؛;,]$"""
    if re.search(slips, expanded) or any(len(part.encode()) > 255 for part in expanded.split("/")):
        raise ValueError
    return Path(expanded).expanduser()


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def read(value: str) -> int:
        number = int(re.sub(r"(?<=\d)[,،٬](?=\d{3}(\D|$))", "", in_latin(value)))
        if not lowest <= number <= highest:
            raise ValueError
        return number

    return read


def _one_of(choices: dict[str, object]) -> Callable[[str], object]:
    return lambda value: choices[in_latin(value).lower()]


_ON_OFF: dict[str, object] = {
    **dict.fromkeys(("on", "true", "yes", "1", "روشن"), True),
    **dict.fromkeys(("off", "false", "no", "0", "خاموش"), False),
}
_LEVELS: dict[str, object] = {name: name for name in ("debug", "info", "warning", "error")}

READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "BOT_TOKEN": (
        _matching(r"(?:bot)?([0-9]+:[A-Za-z0-9_-]+)"),
        "the token from @BotFather, like 123456:ABC-def",
    ),
    "BOT_API_URL": (_api_root, "an http:// or https:// address, like https://relay.example.org"),
    "PROXY_URL": (_proxy, "an http:// or socks5:// address, like socks5://user:password@host:1080"),
    "REDIS_URL": (
        _redis,
        "a redis://, rediss:// or unix:// address, like redis://:password@host:6379/0",
    ),
    "DATA_DIR": (_folder, "a folder, like /var/lib/tgbot"),
    "TURN_SECONDS": (_between(5, 30 * DAY), f"a whole number from 5 to {30 * DAY}"),
    "FLOOD_CONTROL": (_one_of(_ON_OFF), "on or off"),
    "WEBHOOK_URL": (_webhook, "an https:// address, like https://bot.example.org/telegram"),
    "WEBHOOK_SECRET": (_matching(r"([A-Za-z0-9_-]{1,256})"), "1 to 256 of A-Z, a-z, 0-9, _ and -"),
    "HOST": (_host, "a host name or an IP address, without a port, like 0.0.0.0"),
    "PORT": (_between(0, 65535), "a whole number from 0 to 65535"),
    "LOG_FORMAT": (_one_of({"text": "text", "json": "json"}), "text or json"),
    "LOG_LEVEL": (_one_of(_LEVELS | {"warn": "warning"}), "debug, info, warning or error"),
}
"""For each setting, its reader and what is expected."""
