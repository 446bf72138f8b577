"""Building python-telegram-bot's objects from a stored update.

Only the fields that the bot uses are required. The library requires more, and real updates have
lacked some of them.
"""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec
from telegram import (
    CallbackQuery,
    Chat,
    ChatMemberUpdated,
    InlineQuery,
    MaybeInaccessibleMessage,
    Update,
)

from tgbot.chat.context import Bot
from tgbot.chat.members import read_member, read_user, whole_user

_MEMBER_UPDATES = ("my_chat_member", "chat_member")
_USER_FIELDS = ("from", "left_chat_member")


class UpdateReader:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # Cached: a message is the costliest object to build, and a wizard's taps all share one.
        self._tapped_message = lru_cache(maxsize=1024)(
            lambda stored: MaybeInaccessibleMessage.de_json(
                _whole(msgspec.json.decode(stored)), bot
            )
        )

    def read(self, stored: dict[str, Any]) -> Update:
        if query := stored.get("callback_query"):
            return Update(stored["update_id"], callback_query=self._tap(query))
        if query := stored.get("inline_query"):
            inline = InlineQuery(str(query["id"]), read_user(query["from"]), "", "")
            return Update(stored["update_id"], inline_query=inline)
        for kind in _MEMBER_UPDATES:
            if kind in stored:
                changes: dict[str, Any] = {kind: self._member_change(stored[kind])}
                return Update(stored["update_id"], **changes)
        if "message" in stored:
            stored = stored | {"message": _whole(stored["message"])}
        return Update.de_json(stored, self._bot)

    def _tap(self, query: dict[str, Any]) -> CallbackQuery:
        data, message = query.get("data"), query.get("message")
        return CallbackQuery(
            str(query["id"]),
            read_user(query["from"]),
            query.get("chat_instance", ""),
            self._tapped_message(msgspec.json.encode(message)) if message else None,
            data if isinstance(data, str) else None,
            None if message else str(query["inline_message_id"]),
        )

    def _member_change(self, change: dict[str, Any]) -> ChatMemberUpdated:
        return ChatMemberUpdated(
            Chat.de_json(change["chat"], self._bot),
            read_user(change["from"]),
            datetime.fromtimestamp(change.get("date", 0), UTC),
            read_member(change["old_chat_member"]),
            read_member(change["new_chat_member"]),
        )


def _whole(message: dict[str, Any]) -> dict[str, Any]:
    users = {name: whole_user(message[name]) for name in _USER_FIELDS if name in message}
    if "new_chat_members" in message:
        newcomers = [whole_user(user) for user in message["new_chat_members"]]
        message = message | {"new_chat_members": newcomers}
    if "reply_to_message" in message:
        message = message | {"reply_to_message": _whole(message["reply_to_message"])}
    if "entities" in message:
        entities = [
            e | {"user": whole_user(e["user"])} if "user" in e else e for e in message["entities"]
        ]
        message = message | {"entities": entities}
    return {"date": 1} | message | users  # A date of 0 would mean a deleted message.
