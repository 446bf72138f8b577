"""Choosing which updates go into the inbox, and trimming each to the fields that are used."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from tgbot.chat.marks import ASKS, COMMENT_THREAD, IS_EDIT, LACKS_BUTTON
from tgbot.rules.mascots import MASCOTS, PUZZLE_ICON
from tgbot.store.queues.queue import Job
from tgbot.store.queues.timeline import Arrival
from tgbot.ui.language import END_ISOLATE, ISOLATE
from tgbot.ui.taps import Action, read_tap

WANTED_UPDATES = [
    "message",
    "edited_message",
    "callback_query",
    "inline_query",
    "my_chat_member",
    "chat_member",
]

MAX_UPDATE_ID = 2**53
"""Lua's numbers are doubles, which hold whole numbers exactly only up to here."""
_SERVICE_FIELDS = ("left_chat_member", "migrate_to_chat_id", "migrate_from_chat_id")
_CONTENT_FIELDS = (
    "text", "rich_message", "animation", "audio", "document", "live_photo", "paid_media", "photo",
    "sticker", "story", "video", "video_note", "voice", "checklist", "contact", "dice", "game",
    "poll", "location",
)  # fmt: skip
"""The kinds of content that a person can send. Service messages, such as a pin's, have none."""
_PLACE_FIELDS = (
    "message_id", "date", "chat", "message_thread_id", "is_topic_message", "ephemeral_message_id",
)  # fmt: skip
# Persian keyboards slip direction marks in before the slash, and digits in straight after the word.
_COMMAND = re.compile(
    r"[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]*(/[A-Za-z0-9_]+(?:@\w+)?)", re.ASCII
)
_GAME_ICON = re.compile(f"{ISOLATE}.*?{END_ISOLATE}|([{PUZZLE_ICON}{''.join(MASCOTS.values())}])")
"""Captures a game's icon, skipping people's names, which stand between isolate characters."""


def arrival(update: Any, bot_id: int) -> Arrival | None:
    """The update as the inbox keeps it, or None if it is not for the bot or is malformed."""
    try:
        update_id = id_of(update)
        if edited := update.get("edited_message"):
            update = {"message": edited | {IS_EDIT: True}} if "text" in edited else {}
        for kind, trim in ({"message": partial(_message, bot_id)} | _TRIMMERS).items():
            if kind in update and (kept := trim(update[kind])):
                is_inline = kind == "inline_query" or "inline_message_id" in kept
                own = {"id": kept["from"]["id"], "type": "private"} if is_inline else None
                chat = own or kept.get("message", kept)["chat"]
                if update_id is not None and chat["type"] != "channel":
                    return Arrival(
                        update_id, int(chat["id"]), Job({"update_id": update_id, kind: kept})
                    )
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        pass
    return None


def id_of(update: Any) -> int | None:
    update_id = update.get("update_id") if isinstance(update, dict) else None
    return update_id if type(update_id) is int and 0 <= update_id < MAX_UPDATE_ID else None


def _only(fields: tuple[str, ...], source: dict[str, Any]) -> dict[str, Any]:
    return {name: source[name] for name in fields if name in source}


def _message(bot_id: int, message: dict[str, Any]) -> dict[str, Any] | None:
    kept = _only(
        (*_PLACE_FIELDS, *_SERVICE_FIELDS, "from", "sender_chat", "media_group_id", IS_EDIT),
        message,
    )
    kept |= _comment_thread(message)
    if message.get("via_bot", {}).get("id") == bot_id:  # One of the bot's own inline cards.
        return None
    if kept.keys() & _SERVICE_FIELDS:
        return kept
    if bots := [user for user in message.get("new_chat_members", ()) if user.get("is_bot")]:
        return kept | {"new_chat_members": bots}
    text, replied_to = message.get("text", ""), _replied_to(message)
    if replied_to:
        kept["reply_to_message"] = replied_to
    if (command := _COMMAND.match(text)) and not message.get("is_automatic_forward"):
        entity = {"type": "bot_command", "offset": 0, "length": len(command[1])}
        mentions = [each for each in message.get("entities", ()) if "user" in each]
        return kept | {"text": text[command.start(1) :], "entities": [entity, *mentions]}
    if message["chat"]["type"] == "private" or "ephemeral_message_id" in message:
        is_for_us = bool(message.keys() & _CONTENT_FIELDS)
    else:
        is_for_us = bool(text and replied_to and replied_to["from"]["id"] == bot_id)
    if is_for_us:
        return kept | {"text": text}
    return kept if IS_EDIT in kept else None  # Before the edit, it may have been a move.


def _comment_thread(message: dict[str, Any], *, is_ours: bool = False) -> dict[str, int]:
    """The message that the bot must reply to, to stay in the comments of a channel's post.

    Any chain of replies is a thread, and only a direct reply to its first message shows whether
    that is a post. Further down a chain, the bot replies to the person's own message, which works
    in both cases.
    """
    thread, earlier = message.get("message_thread_id"), message.get("reply_to_message", {})
    if type(thread) is not int or message.get("is_topic_message"):
        return {}
    if earlier.get("message_id") == thread:
        return {COMMENT_THREAD: thread} if earlier.get("is_automatic_forward") else {}
    asked_by = (earlier if is_ours else message).get("message_id", thread)
    return {COMMENT_THREAD: asked_by} if message["chat"]["type"] == "supergroup" else {}


def _replied_to(message: dict[str, Any]) -> dict[str, Any] | None:
    """The replied-to message, cut down to its author and its game's button data and icon."""
    earlier = message.get("reply_to_message", {})
    # In a forum, every message that answers no other is a reply to the start of its topic.
    if "from" not in earlier or "forum_topic_created" in earlier:
        return None
    buttons = [{"text": "…", "callback_data": data} for data in _button_data(earlier)]
    icons = _GAME_ICON.findall(earlier.get("text") or earlier.get("caption", ""))
    return {
        "message_id": earlier.get("message_id", 0),
        "chat": message["chat"],
        "from": earlier["from"],
        "text": "".join(dict.fromkeys(icons)),
        "reply_markup": {"inline_keyboard": [buttons]},
    }


def _tap(query: dict[str, Any]) -> dict[str, Any]:
    """Trim a callback query. The message loses its buttons and its text, which may hold a code."""
    if "message" not in query:
        return _only(("id", "from", "data"), query) | {
            "inline_message_id": query["inline_message_id"]
        }
    message = _only(_PLACE_FIELDS, query["message"])
    if "text" in query["message"]:
        message["text"] = "…"
    message |= _comment_thread(query["message"], is_ours=True)
    offered = _button_data(query["message"])
    if not _is_offered(query, offered):
        message[LACKS_BUTTON] = True
    dismissals = (read_tap(data) for data in offered if data.startswith(Action.DISMISS))
    for never_mind in filter(None, dismissals):
        message[ASKS] = never_mind.detail
    return _only(("id", "from", "chat_instance", "data"), query) | {"message": message}


def _is_offered(query: dict[str, Any], offered: list[str]) -> bool:
    """Whether the tapped message has such a button. A client can send any data with a tap.

    The turn number may differ: a slow phone still shows the 🙋 from before the last player joined.
    A deleted message, whose date is 0, comes without its buttons and cannot be harmed.
    """
    tap = read_tap(str(query.get("data")))
    if tap is None or query["data"] in offered or query["message"].get("date") == 0:
        return True
    taps = filter(None, map(read_tap, offered))
    return any(each._replace(turn=tap.turn, edits=tap.edits) == tap for each in taps)


def _button_data(message: dict[str, Any]) -> list[str]:
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    return [button["callback_data"] for row in rows for button in row if "callback_data" in button]


_TRIMMERS: dict[str, Callable[[Any], dict[str, Any] | None]] = {
    "callback_query": _tap,
    "inline_query": partial(_only, ("id", "from")),  # The typed text does not affect the results.
    "my_chat_member": dict,
    "chat_member": dict,
}
