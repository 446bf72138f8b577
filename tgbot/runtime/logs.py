"""Logs as text or JSON, with no secret in them."""

import asyncio
import json
import logging
import re
import sys
import traceback
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import redis.exceptions
from telegram.error import TelegramError

from tgbot.config.settings import Settings
from tgbot.store.database import UnreadableData

_SAFE_TO_QUOTE = (
    TelegramError,
    OSError,
    UnreadableData,
    redis.exceptions.ConnectionError,
)
"""Exceptions whose message may be logged. Any other's might contain a value from a game."""


def describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, redis.exceptions.ResponseError):
        # Keep Redis's reason, without the arguments that it echoes or the position in a script.
        return f"{name}: {re.split(r',? with args|(?<!failure in) script: ', str(error))[0]}"
    return f"{name}: {error}" if isinstance(error, _SAFE_TO_QUOTE) and str(error) else name


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return text


class Formatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._secrets = settings.secrets
        self._as_json = settings.log_format == "json"

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": redact(record.getMessage(), self._secrets),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = "".join(traceback.format_tb(error.__traceback__))
            entry["traceback"] = redact(frames + describe(error), self._secrets)
        if self._as_json:
            return json.dumps(entry, ensure_ascii=False)
        message = entry["message"].replace("\n", "\\n").replace("\r", "\\r")
        line = f"{entry['time']} {entry['level']} {entry['logger']}: {message}"
        return f"{line}\n{entry['traceback']}" if "traceback" in entry else line


def set_up_logging(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Formatter(settings))
    # Libraries stay at WARNING: below it they log requests, which contain players' secret codes.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("tgbot").setLevel(settings.log_level.upper())
    # This logger prints any reply that it cannot parse, which may show part of a player's hand.
    logging.getLogger("telegram.request").setLevel(logging.CRITICAL)


def log_loop_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Replaces asyncio's exception handler, which prints the arguments of the failed call."""
    logging.getLogger("tgbot").error("A background task failed", exc_info=context.get("exception"))
