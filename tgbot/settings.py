"""Settings, from the environment or a .env file."""

import codecs
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from tgbot.rules.clock import DAY, DEFAULT_TURN_SECONDS

DEFAULT_PORT = 8080
PLAYGROUND = "playground"


class SettingsError(Exception):
    """Names a setting, never its value, which may be a secret."""


@dataclass(frozen=True, slots=True)
class Settings:
    bot_token: str = field(default="", repr=False)
    bot_api_url: str = field(default="https://api.telegram.org", repr=False)
    proxy_url: str = field(default="", repr=False)
    redis_url: str = field(default="", repr=False)
    data_dir: Path = field(default_factory=lambda: user_data_path("break-the-code"))
    turn_seconds: int = DEFAULT_TURN_SECONDS
    flood_control: bool = True
    webhook_url: str = ""
    webhook_secret: str = field(default="", repr=False)
    host: str = "127.0.0.1"
    port: int | None = None
    log_format: str = "text"
    log_level: str = "info"

    @property
    def namespace(self) -> str:
        """Whose data this is: the bot's id, which outlives a revoked token, or the playground."""
        return self.bot_token.partition(":")[0] or PLAYGROUND

    @property
    def listen_port(self) -> int:
        return DEFAULT_PORT if self.port is None else self.port

    @property
    def secrets(self) -> list[str]:
        found = [self.bot_token.partition(":")[2], self.webhook_secret]
        for url in (self.bot_api_url, self.proxy_url, self.redis_url):
            passwords = [urlsplit(url).password or "", *re.findall(r"[?&]password=([^&]*)", url)]
            found += *passwords, *map(unquote, passwords)
        return [secret for secret in found if secret]


def _matching(pattern: str) -> Callable[[str], str]:
    def read(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError
        return value

    return read


def _url(*schemes: str) -> Callable[[str], str]:
    def read(value: str) -> str:
        parts = urlsplit(value)
        place = parts.path if parts.scheme == "unix" else parts.hostname
        if parts.scheme not in schemes or not place or parts.port == 0 or re.search(r"\s", value):
            raise ValueError
        return parts.scheme + value[len(parts.scheme) :]

    return read


def _api_root(value: str) -> str:
    return _url("http", "https")(value).rstrip("/").removesuffix("/bot")


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def read(value: str) -> int:
        if not lowest <= int(value) <= highest:
            raise ValueError
        return int(value)

    return read


def _one_of(**choices: object) -> Callable[[str], object]:
    return lambda value: choices[value.lower()]


_ON_OFF = {
    "on": True,
    "true": True,
    "yes": True,
    "1": True,
    "off": False,
    "false": False,
    "no": False,
    "0": False,
}
_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "BOT_TOKEN": (
        _matching(r"[0-9]+:[A-Za-z0-9_-]+"),
        "the token from @BotFather, like 123456:ABC-def",
    ),
    "BOT_API_URL": (_api_root, "an http:// or https:// address"),
    "PROXY_URL": (_url("http", "https", "socks5", "socks5h"), "an http:// or socks5:// address"),
    "REDIS_URL": (_url("redis", "rediss", "unix"), "a redis://, rediss:// or unix:// address"),
    "DATA_DIR": (lambda value: Path(value).expanduser(), "a folder"),
    "TURN_SECONDS": (_between(5, 30 * DAY), f"a whole number from 5 to {30 * DAY}"),
    "FLOOD_CONTROL": (_one_of(**_ON_OFF), "on or off"),
    "WEBHOOK_URL": (_url("https", "http"), "an https:// address"),
    "WEBHOOK_SECRET": (_matching(r"[A-Za-z0-9_-]{1,256}"), "1 to 256 of A-Z, a-z, 0-9, _ and -"),
    "HOST": (_matching(r"[A-Za-z0-9.:_-]+"), "a host name or an IP address"),
    "PORT": (_between(0, 65535), "a whole number from 0 to 65535"),
    "LOG_FORMAT": (_one_of(text="text", json="json"), "text or json"),
    "LOG_LEVEL": (
        _one_of(debug="debug", info="info", warning="warning", error="error"),
        "debug, info, warning or error",
    ),
}


def load_settings(environment: Mapping[str, str], env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. An empty value means the default."""
    given = _read_env_file(env_file) | dict(environment)
    values: dict[str, Any] = {}
    for name, (read, expected) in _READERS.items():
        if value := given.get(name, "").strip(" \t\r\n\xa0\u200b\u200e\u200f"):
            try:
                values[name.lower()] = read(value)
            except (ValueError, KeyError, RuntimeError):
                raise SettingsError(f"{name} must be {expected}.") from None
    settings = Settings(**values)
    if settings.webhook_url and not settings.webhook_secret:
        raise SettingsError("WEBHOOK_SECRET is required when WEBHOOK_URL is set.")
    return settings


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    content = path.read_bytes()
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    values = {}
    for binding in parse_stream(StringIO(text)):
        # A skipped line would be worse: a mistyped BOT_TOKEN line would start the playground.
        if binding.error or (
            binding.key and (binding.value is None or not binding.key.isidentifier())
        ):
            raw = binding.original.string
            line = binding.original.line + raw[: len(raw) - len(raw.lstrip())].count("\n")
            named = next((f" ({name})" for name in _READERS if name in raw.upper()), "")
            raise SettingsError(f"{path}, line {line}{named}: write it as NAME=value.")
        if binding.key:
            values[binding.key.upper()] = binding.value or ""
    return values
