"""Which updates are kept, and how little of each."""

import re
from collections.abc import Callable
from typing import Any

from tgbot.store.queues import Job
from tgbot.store.timeline import Arrival

WANTED_UPDATES = ["message", "callback_query", "my_chat_member", "chat_member"]

_SERVICE_FIELDS = ("left_chat_member", "migrate_to_chat_id", "migrate_from_chat_id")
_PLACE_FIELDS = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")
# Persian keyboards slip direction marks in before the slash, and digits in straight after the word.
_COMMAND = re.compile(
    r"[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]*(/[A-Za-z0-9_]+(?:@\w+)?)", re.ASCII
)


def arrival(update: Any) -> Arrival | None:
    """The update as the inbox keeps it; None for chatter, edits and anything malformed."""
    try:
        update_id = update["update_id"]
        for kind, trim in _TRIMMERS.items():
            if kind in update and (kept := trim(update[kind])):
                chat = kept.get("message", kept)["chat"]
                if isinstance(update_id, int) and update_id >= 0 and chat["type"] != "channel":
                    return Arrival(
                        update_id, int(chat["id"]), Job({"update_id": update_id, kind: kept})
                    )
    except (LookupError, TypeError, ValueError, AttributeError):
        pass
    return None


def _only(fields: tuple[str, ...], source: dict[str, Any]) -> dict[str, Any]:
    return {name: source[name] for name in fields if name in source}


def _message(message: dict[str, Any]) -> dict[str, Any] | None:
    kept = _only((*_PLACE_FIELDS, *_SERVICE_FIELDS, "from", "sender_chat"), message)
    if kept.keys() & _SERVICE_FIELDS:
        return kept
    text = message.get("text", "")
    if (command := _COMMAND.match(text)) and not message.get("is_automatic_forward"):
        entity = {"type": "bot_command", "offset": 0, "length": len(command[1])}
        return kept | {"text": text[command.start(1) :], "entities": [entity]}
    return kept | {"text": text} if message["chat"]["type"] == "private" else None


def _tap(query: dict[str, Any]) -> dict[str, Any]:
    """Without the tapped message's text, which may hold a code, or its buttons."""
    message = _only(_PLACE_FIELDS, query["message"])
    if "text" in query["message"]:
        message["text"] = "…"
    return _only(("id", "from", "chat_instance", "data"), query) | {"message": message}


_TRIMMERS: dict[str, Callable[[Any], dict[str, Any] | None]] = {
    "message": _message,
    "callback_query": _tap,
    "my_chat_member": dict,
    "chat_member": dict,
}
