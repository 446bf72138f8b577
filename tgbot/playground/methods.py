"""The Bot API's methods, as strict as the real ones."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from tgbot.playground import ephemeral, inline
from tgbot.playground.content import (
    IN_THIS_CHAT,
    MAX_CAPTION,
    Json,
    check_url,
    keyboard_of,
    read_text,
    text_of,
    utf16_length,
)
from tgbot.playground.errors import ApiError, bad_request, forbidden
from tgbot.playground.flood import FloodControl
from tgbot.playground.state import Chat, Ephemeral
from tgbot.playground.world import World

ANSWER_WITHIN_SECONDS = 15
DELETE_WITHIN_SECONDS = 48 * 3600
MAX_ANSWER = 200
REPLY_WITHIN_SECONDS = 15
"""A write counts as a reply if someone acted in its chat within this many seconds."""
LOOPBACK = ("127.0.0.1", "localhost", "::1")
WEBHOOK_PORTS = (None, 80, 88, 443, 8443)


class Methods:
    def __init__(self, world: World, flood: FloodControl | None) -> None:
        self._world = world
        self._state = world.state
        self.flood = flood
        self.knows_ephemeral = True
        """False emulates an older server, which ignores the parameter and lacks the methods."""
        self.limits_ephemeral = False
        """Whether ephemeral messages count towards group rate limits. The API docs do not say."""
        self.by_name: dict[str, Callable[[Json], Any]] = {
            "getme": self._get_me,
            "getupdates": self._get_updates,
            "setwebhook": self._set_webhook,
            "deletewebhook": lambda _: self._set_webhook({"url": ""}),
            "getwebhookinfo": self._get_webhook_info,
            "sendmessage": self._send_message,
            "sendphoto": self._send_photo,
            "editmessagetext": self._edit_message_text,
            "editmessagecaption": self._edit_message_caption,
            "editmessagereplymarkup": self._edit_message_reply_markup,
            "deletemessage": self._delete_message,
            "editephemeralmessagetext": self._edit_ephemeral_message_text,
            "deleteephemeralmessage": self._delete_ephemeral_message,
            "answercallbackquery": self._answer_callback_query,
            "answerinlinequery": partial(inline.answer, world),
            "getchatmember": self._get_chat_member,
            "getchatadministrators": self._get_chat_administrators,
            "setmycommands": self._set_my_commands,
            "deletemycommands": self._delete_my_commands,
            "setmydescription": lambda call: self._describe("description", call, 512),
            "setmyshortdescription": lambda call: self._describe("short_description", call, 120),
        }

    def _get_me(self, _: Json) -> Json:
        return self._world.bot | {
            "can_join_groups": self._world.bot_may_join_groups,
            "supports_inline_queries": self._world.has_inline_mode,
        }

    async def _get_updates(self, call: Json) -> list[Json]:
        updates = self._world.updates
        updates.allowed = call.get("allowed_updates", updates.allowed)
        return await updates.poll(
            call.get("offset"), call.get("limit", 100), call.get("timeout", 0)
        )

    def _set_webhook(self, call: Json) -> bool:
        url, secret, updates = call["url"], call.get("secret_token", ""), self._world.updates
        if url and urlsplit(url).hostname not in LOOPBACK:
            raise bad_request(f"bad webhook: {_webhook_trouble(url)}")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        updates.allowed = call.get("allowed_updates", updates.allowed)
        updates.set_webhook(url, secret)
        return True

    def _get_webhook_info(self, _: Json) -> Json:
        updates = self._world.updates
        info = {
            "url": updates.webhook_url,
            "has_custom_certificate": False,
            "pending_update_count": len(updates.waiting),
        }
        if updates.last_error_date:
            info |= {
                "last_error_date": updates.last_error_date,
                "last_error_message": "Connection refused",
            }
        return info

    def _send_message(self, call: Json) -> Json:
        return self._post(self._writable_chat(call), call, text_of(call))

    def _send_photo(self, call: Json) -> Json:
        chat, photo = self._writable_chat(call), call["photo"]
        caption, entities = read_text(call.get("caption", ""), call.get("parse_mode"), MAX_CAPTION)
        if isinstance(photo, bytes):
            if not photo.startswith((b"\xff\xd8\xff", b"\x89PNG")):
                raise bad_request("IMAGE_PROCESS_FAILED")
            photo = self._state.keep_photo(photo)
        elif not re.fullmatch(r"photo\d+", photo) or int(photo[5:]) > self._state.photo_count:
            raise bad_request("wrong file identifier/HTTP URL specified")
        size = {"file_id": photo, "file_unique_id": photo, "width": 800, "height": 420}
        return self._post(
            chat, call, {"photo": [size], "caption": caption, "caption_entities": entities}
        )

    def _post(self, chat: Chat, call: Json, content: Json) -> Json:
        thread = call.get("message_thread_id")
        if thread and thread not in chat.topics:
            raise bad_request("message thread not found")
        if thread and not chat.topics[thread]:
            raise bad_request("TOPIC_CLOSED")
        content |= keyboard_of(call)
        if replied_to := chat.messages.get(call.get("reply_parameters", {}).get("message_id")):
            content |= chat.replying_to(replied_to)
        world, only_for = self._world, call.get("ephemeral_message_parameters")
        if only_for and self.knows_ephemeral:
            receiver = ephemeral.receiver_of(world, chat, only_for)
            if self.limits_ephemeral:
                self._admit(chat)
            message = chat.post_ephemeral(world.now(), world.bot, receiver, thread, **content)
        else:
            self._admit(chat)
            message = chat.post(world.now(), world.bot, thread, **content)
        world.changed(chat)
        return message

    def _edit_message_text(self, call: Json) -> Json | bool:
        if "inline_message_id" in call:
            self._edit(*inline.message_named(self._state, call), text_of(call) | keyboard_of(call))
            return True
        chat, old = self._own_message(call)
        if "text" not in old:
            raise bad_request("there is no text in the message to edit")
        return self._edit(chat, old, text_of(call) | keyboard_of(call))

    def _edit_message_caption(self, call: Json) -> Json:
        chat, old = self._own_message(call)
        if "photo" not in old:
            raise bad_request("there is no caption in the message to edit")
        caption, entities = read_text(call.get("caption", ""), call.get("parse_mode"), MAX_CAPTION)
        content = {"caption": caption, "caption_entities": entities}
        return self._edit(chat, old, content | keyboard_of(call))

    def _edit_message_reply_markup(self, call: Json) -> Json:
        return self._edit(*self._own_message(call), keyboard_of(call))

    def _own_message(self, call: Json) -> tuple[Chat, Json]:
        chat = self._writable_chat(call)
        old = chat.messages.get(call["message_id"])
        if old is None:
            raise bad_request("message to edit not found")
        if old["from"] != self._world.bot:
            raise bad_request("message can't be edited")
        return chat, old

    def _edit(self, chat: Chat, old: Json, content: Json) -> Json:
        new = _modified(old, content)
        rows = content.get("reply_markup", {}).get("inline_keyboard", ())
        if chat.type == "channel" and any(IN_THIS_CHAT in button for row in rows for button in row):
            raise bad_request("BUTTON_TYPE_INVALID")
        self._admit(chat)
        chat.messages[old["message_id"]] = new | {"edit_date": int(self._world.now())}
        self._world.changed(chat)
        return chat.messages[old["message_id"]]

    def _delete_message(self, call: Json) -> bool:
        chat = self._writable_chat(call)
        message = chat.messages.get(call["message_id"])
        if message is None:
            raise bad_request("message to delete not found")
        if self._world.now() - message["date"] > DELETE_WITHIN_SECONDS:
            raise bad_request("message can't be deleted")
        del chat.messages[call["message_id"]]
        self._world.changed(chat)
        return True

    def _edit_ephemeral_message_text(self, call: Json) -> bool:
        chat, found = self._ephemeral_message(call)
        content = text_of(call)
        # Telegram has been reported to refuse this, although the reference allows more.
        if utf16_length(content["text"]) > MAX_CAPTION:
            raise bad_request("MEDIA_CAPTION_TOO_LONG")
        new = _modified(found.message, content | keyboard_of(call))
        if self.limits_ephemeral:
            self._admit(chat)
        found.message = new
        self._world.changed(chat)
        return True

    def _delete_ephemeral_message(self, call: Json) -> bool:
        chat, found = self._ephemeral_message(call)
        self._world.delete(chat, found.message)
        return True

    def _ephemeral_message(self, call: Json) -> tuple[Chat, Ephemeral]:
        if not self.knows_ephemeral:
            raise ApiError(404, "Not Found")
        chat = self._writable_chat(call)
        return chat, ephemeral.named_in(call, chat)

    def _answer_callback_query(self, call: Json) -> bool:
        if utf16_length(call.get("text", "")) > MAX_ANSWER:
            raise bad_request("MESSAGE_TOO_LONG")
        if url := call.get("url"):
            if not url.startswith(f"https://t.me/{self._world.bot['username']}?start="):
                raise bad_request("URL_INVALID")
            check_url(url)
        query = self._world.queries.pop(str(call["callback_query_id"]), None)
        if query is None or self._world.now() - query.made_at > ANSWER_WITHIN_SECONDS:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        query.answer = call
        query.answered.set()
        return True

    def _get_chat_member(self, call: Json) -> Json:
        chat, person = self._chat(call), self._state.people.get(call["user_id"])
        if person is None or (chat.hides_members and not self._is_admin(chat)):
            raise bad_request("member not found")
        is_hidden = person.id in chat.anonymous and not self._is_admin(chat)
        status = "left" if is_hidden else chat.members.get(person.id, "left")
        return self._world.member(person.to_json(), status)

    def _get_chat_administrators(self, call: Json) -> list[Json]:
        chat = self._chat(call)
        people, world = self._state.people, self._world
        return [
            world.member(people[member].to_json() if member in people else world.bot, status)
            for member, status in chat.members.items()
            if status in ("creator", "administrator") and member not in chat.anonymous
        ]

    def _is_admin(self, chat: Chat) -> bool:
        return chat.members.get(self._world.bot["id"]) == "administrator"

    def _set_my_commands(self, call: Json) -> bool:
        for command in call["commands"]:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(command["description"]) <= 256:
                raise bad_request("command description length must be from 1 to 256")
        self._state.commands[_scope_of(call)] = call["commands"]
        return True

    def _delete_my_commands(self, call: Json) -> bool:
        self._state.commands.pop(_scope_of(call), None)
        return True

    def _describe(self, name: str, call: Json, limit: int) -> bool:
        if len(call.get(name, "")) > limit:
            raise bad_request(f"{name} is too long")
        setattr(self._state, name, call.get(name, ""))
        return True

    def _chat(self, call: Json) -> Chat:
        chat = self._state.chats.get(call["chat_id"])
        if chat is None:
            raise bad_request("chat not found")
        if chat.upgraded_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.upgraded_to
            )
        if chat.type != "private" and chat.members.get(self._world.bot["id"], "left") in (
            "left",
            "kicked",
        ):
            raise forbidden(f"bot was kicked from the {chat.type} chat")
        return chat

    def _writable_chat(self, call: Json) -> Chat:
        chat = self._chat(call)
        if person := self._state.people.get(chat.id):
            if person.deleted:
                raise forbidden("user is deactivated")
            if person.blocked_bot:
                raise forbidden("bot was blocked by the user")
            if not person.started:
                raise forbidden("bot can't initiate conversation with a user")
        elif chat.members[self._world.bot["id"]] == "restricted" or (
            chat.locked and not self._is_admin(chat)
        ):
            raise bad_request("not enough rights to send text messages to the chat")
        return chat

    def _admit(self, chat: Chat) -> None:
        if self.flood:
            now = self._world.now()
            is_reply = now - chat.acted_at <= REPLY_WITHIN_SECONDS
            self.flood.admit(chat.id, now, is_reply=is_reply)


def _webhook_trouble(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https":
        return "An HTTPS URL must be provided for webhook"
    if parts.port not in WEBHOOK_PORTS:
        return "Webhook can be set up only on ports 80, 88, 443 or 8443"
    return "the emulator delivers only to this machine"


def _modified(old: Json, content: Json) -> Json:
    new = {name: value for name, value in old.items() if name != "reply_markup"} | content
    if new == old:
        raise bad_request(
            "message is not modified: specified new message content and reply markup "
            "are exactly the same as a current content and reply markup of the message"
        )
    return new


def _scope_of(call: Json) -> str:
    scope = call.get("scope", {"type": "default"})
    return str(scope.get("chat_id", scope["type"]))
