"""Parsing each setting as people paste it. A bad value raises `ValueError` or `KeyError`."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from tgbot.config import urls
from tgbot.config.pasted import host_name, in_latin
from tgbot.rules.clock import DAY


def _matching(pattern: str) -> Callable[[str], str]:
    def read(value: str) -> str:
        if not (found := re.fullmatch(pattern, in_latin(value))):
            raise ValueError
        return found[1]

    return read


def _folder(value: str) -> Path:
    expanded = os.path.expandvars(value)
    # Refuse an unset variable, a Windows path, or a comment, name or quotation mark pasted along.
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


def _user_ids(value: str) -> tuple[int, ...]:
    ids = re.split(r"[\s,،]+", in_latin(value).strip(" ,،"))
    return tuple(dict.fromkeys(map(_between(1, 2**52), ids)))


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
    "BOT_API_URL": (urls.bot_api, "an http:// or https:// address, like https://relay.example.org"),
    "PROXY_URL": (
        urls.proxy,
        "an http:// or socks5:// address, like socks5://user:password@host:1080",
    ),
    "REDIS_URL": (
        urls.redis,
        "a redis://, rediss:// or unix:// address, like redis://:password@host:6379/0",
    ),
    "DATA_DIR": (_folder, "a folder, like /var/lib/tgbot"),
    "BACKUP_DIR": (_folder, "a folder, like /var/backups/tgbot"),
    "BACKUP_KEEP": (_between(0, 365), "a whole number from 0 to 365"),
    "OWNER_IDS": (_user_ids, "Telegram ids as /id shows them, like 1234567, 7654321"),
    "TURN_SECONDS": (_between(5, 30 * DAY), f"a whole number from 5 to {30 * DAY}"),
    "FLOOD_CONTROL": (_one_of(_ON_OFF), "on or off"),
    "WEBHOOK_URL": (urls.webhook, "an https:// address, like https://bot.example.org/telegram"),
    "WEBHOOK_SECRET": (_matching(r"([A-Za-z0-9_-]{1,256})"), "1 to 256 of A-Z, a-z, 0-9, _ and -"),
    "HOST": (host_name, "a host name or an IP address, without a port, like 0.0.0.0"),
    "PORT": (_between(0, 65535), "a whole number from 0 to 65535"),
    "LOG_FORMAT": (_one_of({"text": "text", "json": "json"}), "text or json"),
    "LOG_LEVEL": (_one_of(_LEVELS | {"warn": "warning"}), "debug, info, warning or error"),
}
"""For each setting: its parser, and the description of a valid value for error messages."""
