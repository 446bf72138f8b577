"""Parsing the settings that are URLs. A bad value raises `ValueError` or `InvalidValue`."""

from contextlib import suppress
from urllib.parse import quote, unquote

from redis.asyncio import BlockingConnectionPool
from redis.exceptions import RedisError
from yarl import URL

from tgbot.config.pasted import InvalidValue, host_name, in_latin

SOCKS_PORT = 1080
_TELEGRAM_HOSTS = ("t.me", "telegram.me", "telegram.dog")
_TUNNELS = (
    "vless", "vmess", "ss", "ssr", "trojan", "hysteria", "hysteria2", "hy2", "tuic", "wireguard",
)  # fmt: skip
_REDIS_OPTIONS = (
    "db", "username", "password", "client_name", "lib_name", "lib_version", "timeout",
    "health_check_interval", "retry_on_timeout", "socket_timeout", "socket_connect_timeout",
    "socket_keepalive", "socket_read_size",
)  # fmt: skip
_IGNORED_OPTIONS = (
    "protocol",
    "decode_responses",
    "encoding",
    "encoding_errors",
    "max_connections",
)
"""Options dropped from REDIS_URL. A provider's may have them, but the bot needs its own values."""
_ESCAPED_IN_A_LOGIN = str.maketrans({sign: quote(sign) for sign in "\\[]"})
"""A password can hold these as they are, but yarl refuses them."""
_CUT_PASSWORD = (
    "seems to have # / or ? in its password. "  # noqa: S105
    "Write those as %23 %2F and %3F, and leave out any label after #"
)


def bot_api(value: str) -> str:
    """The address to which `/bot<token>/<method>` is added."""
    if _telegram_link(value):
        raise InvalidValue(
            "is the address of a Bot API server, not a Telegram link. Usually it is left empty"
        )
    url = _parsed(value, "http", "https")
    # Appending the path works for a relay's ?to=<address>, but would corrupt its ?key=abc.
    _, has_option, last = url.raw_query_string.rstrip("/").rpartition("=")
    if has_option and last.replace("-", "").replace("_", "").isalnum():
        raise ValueError
    origin = str(URL.build(scheme=url.scheme, authority=url.raw_authority, encoded=True))
    rest = str(url).removeprefix(origin)
    if value.endswith("?") and url.host != "api.telegram.org":  # yarl drops an empty query.
        rest += "?"
    # An address copied from a browser or a manual may end in a token or a placeholder: cut it off.
    before, has_bot, after = rest.rpartition("/bot")
    if has_bot and not before.endswith(":/") and _starts_with_a_token(unquote(after)):
        rest = before
    return origin + rest.rstrip("/")


def proxy(value: str) -> str:
    if link := _telegram_link(value):
        value = _proxy_in(link)
    if value.partition("://")[0].lower() in _TUNNELS:
        raise InvalidValue(
            "is a link for a tunnel program. Run that program, and give its local address, "
            "like socks5://127.0.0.1:1080"
        )
    url = _parsed(value, "http", "https", "socks", "socks5", "socks5h")
    if "@" in url.raw_path_qs:
        raise InvalidValue(_CUT_PASSWORD)
    if url.raw_path.strip("/"):
        raise ValueError
    if url.scheme.startswith("socks"):
        url = url.with_port(url.explicit_port or SOCKS_PORT)
    return str(url.with_query(None).with_scheme("socks5" if url.scheme == "socks" else url.scheme))


def redis(value: str) -> str:
    url = _parsed(value, "redis", "rediss", "valkey", "valkeys", "unix")
    if url.scheme == "unix":
        path, is_valid = url.raw_path, len(url.raw_path) > 1 and url.host in (None, "localhost")
    else:
        database = in_latin(url.raw_path).strip("/")
        path, is_valid = database and f"/{database}", database.isdigit() or not database
    if not is_valid:
        raise ValueError
    options = [each for each in url.raw_query_string.split("&") if each]
    options = [each for each in options if each.partition("=")[0] not in _IGNORED_OPTIONS]
    address = f"{url.scheme.replace('valkey', 'redis')}://{url.raw_authority}{path}"
    address += f"?{'&'.join(options)}" if options else ""
    try:
        names = (each.partition("=")[0] for each in options)
        if not all(name in _REDIS_OPTIONS or name.startswith("ssl_") for name in names):
            raise ValueError
        BlockingConnectionPool.from_url(address).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, RedisError):
        raise InvalidValue("has an option after ? that the bot cannot use. Leave it out") from None
    return address


def webhook(value: str) -> str:
    url = _parsed(value, "https", "http")
    if {"{", "}"} & set(url.path):  # A placeholder that was not filled in.
        raise ValueError
    return str(url)


def passwords_in(address: str) -> list[str]:
    """The passwords in a URL, both as written and decoded, so that a log shows neither form."""
    url = URL(address, encoded=True)
    options = (each.partition("=") for each in url.raw_query_string.split("&"))
    written = [url.raw_password or "", *(value for name, _, value in options if name == "password")]
    return [*written, *map(unquote, written)]


def _parsed(value: str, *schemes: str) -> URL:
    """Parse a URL, with ASCII digits in its host and port, and without any label after #."""
    scheme, _, rest = value.partition("://")
    scheme = in_latin(scheme).lower()
    if scheme not in schemes or len(value.split()) > 1:
        raise ValueError
    authority = rest.replace("?", "/").replace("#", "/").partition("/")[0]
    login, at, host = authority.rpartition("@")
    tidied = login.translate(_ESCAPED_IN_A_LOGIN) + at + in_latin(host)
    url = URL(f"{scheme}://{tidied}{rest.removeprefix(authority)}", encoded=True)
    if "@" in url.raw_fragment or ("#" in value and "password" in url.query):
        raise InvalidValue(_CUT_PASSWORD)
    try:
        port = url.explicit_port
    except ValueError:
        if "@" in url.raw_path_qs:  # What was read as a port is the start of a password.
            raise InvalidValue(_CUT_PASSWORD) from None
        raise
    if port == 0 or set("،؛؟") & set(url.raw_host or ""):
        raise ValueError
    if scheme != "unix":
        url = url.with_host(host_name((url.raw_host or "").encode("idna").decode()))
    return url.with_fragment(None)


def _starts_with_a_token(text: str) -> bool:
    bot_id, has_colon, _ = text.partition(":")
    is_placeholder = text.startswith(("<", "{", "${")) or not text.strip("/")
    return is_placeholder or bool(has_colon and bot_id.isdigit())


def _telegram_link(value: str) -> URL | None:
    """The value as a URL if it is a Telegram link, such as a shared t.me/socks?server=…."""
    has_scheme = "://" in value or value.lower().startswith("tg:")
    # A password in such a link can hold + and #, which are not escaped.
    query_kept = value.replace("&amp;", "&").replace("+", "%2B").replace("#", "%23")
    with suppress(ValueError):
        url = URL(query_kept if has_scheme else f"https://{query_kept}")
        is_on_the_web = url.scheme in ("http", "https") and url.is_default_port() and not url.user
        if url.scheme == "tg" or (
            is_on_the_web and (url.host or "").removeprefix("www.") in _TELEGRAM_HOSTS
        ):
            return url
    return None


def _proxy_in(link: URL) -> str:
    kind, given = (link.path.strip("/") or link.host or "").lower(), link.query
    if kind == "proxy":
        raise InvalidValue(
            "is an MTProto proxy, and MTProto proxies cannot carry the Bot API. "
            "Give an http:// or socks5:// proxy"
        )
    if kind != "socks":
        raise ValueError
    user, password = (quote(given.get(name, ""), safe="") for name in ("user", "pass"))
    login, server = f"{user}:{password}@" if user else "", given["server"]
    return f"socks5://{login}{f'[{server}]' if ':' in server else server}:{given.get('port', '')}"
