"""Parsing a Bot API response, which may come from a relay or a network filter, not Telegram."""

import json
import re
from typing import Any

import msgspec
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
)

MAX_QUOTED = 200
_WORDINGS: dict[int, tuple[re.Pattern[str], type[TelegramError]]] = {
    400: (re.compile("Bad Request: ."), BadRequest),
    401: (re.compile("Unauthorized($|: invalid token specified)"), InvalidToken),
    403: (re.compile("Forbidden: ."), Forbidden),
    409: (re.compile("Conflict: ."), Conflict),
}
"""By error code: how Telegram's own description begins, and the exception to raise."""
_RESULTS = {"getMe": dict, "getUpdates": list, "getWebhookInfo": dict}
_NOTHING_ARRIVED = re.compile("chat_id is empty|invalid user_id specified")


class ParametersDropped(NetworkError):
    def __init__(self) -> None:
        super().__init__("calls arrive without their parameters; check the relay at BOT_API_URL")


def read_json(payload: bytes) -> dict[str, Any]:
    """Parse a JSON object. Anything else raises a `ValueError` or a `RecursionError`."""
    try:
        return msgspec.json.decode(payload, type=dict)
    except ValueError:
        # One broken character in one update must not keep all the others from being stored.
        lenient = json.dumps(json.loads(payload.decode(errors="replace")), ensure_ascii=False)
        return msgspec.json.decode(lenient.encode(errors="replace"), type=dict)


def result_of(method: str, status: int, payload: bytes) -> Any:
    """Return the call's result or raise its error: `NetworkError` unless it is surely Telegram's.

    The body decides, not the status, since some relays answer 200 whatever Telegram said.
    """
    try:
        reply = read_json(payload)
    except (ValueError, RecursionError):
        raise NetworkError(_someone_else(status)) from None
    if reply.get("ok") is not True:
        raise _error_in(reply, status)
    if not isinstance(reply.get("result"), _RESULTS.get(method, object)):
        raise NetworkError(_someone_else(status))
    return reply.get("result")


def _error_in(reply: dict[str, Any], status: int) -> TelegramError:
    code, words = reply.get("error_code"), str(reply.get("description", ""))[:MAX_QUOTED]
    if 404 in (code, status):
        return EndPointNotFound("404: no such method at BOT_API_URL")
    if reply.get("ok") is not False or type(code) is not int:
        return NetworkError(_someone_else(status))
    if code == 429 and (seconds := _parameter(reply, "retry_after")) > 0:
        return RetryAfter(seconds)
    if code not in _WORDINGS or not _WORDINGS[code][0].match(words):
        return NetworkError(f"{code} {words}".strip())
    if (new_id := _parameter(reply, "migrate_to_chat_id")) < 0:
        return ChatMigrated(new_id)
    if _NOTHING_ARRIVED.search(words):
        return ParametersDropped()
    return _WORDINGS[code][1](words)


def _parameter(reply: dict[str, Any], name: str) -> int:
    try:
        return int(reply["parameters"][name])
    except (LookupError, TypeError, ValueError):
        return 0


def _someone_else(status: int) -> str:
    return f"something other than the Bot API answered, with status {status}"
