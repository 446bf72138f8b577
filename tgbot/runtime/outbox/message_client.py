"""The Bot API calls that send, edit and delete messages, and the parameters for each."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import msgspec
from telegram import InputFile
from telegram.error import BadRequest

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.transport import TIMEOUT_SECONDS
from tgbot.runtime.retries import retry_redis
from tgbot.store.queues.messages import ChatMessage, Ephemeral, EphemeralEdit, InlineEdit, Post
from tgbot.store.queues.sent import SenderCache
from tgbot.ui.pictures.drawing import draw
from tgbot.ui.pictures.picture import Picture

PLACEHOLDER = "🕹 …"


class MessageClient:
    """The Bot API client for outgoing messages. Telegram's errors are left to its callers."""

    def __init__(self, app: AppContext) -> None:
        self._api = app.api
        self._sent = SenderCache(app.database)
        # One thread: the fonts are shared, and FreeType is not safe across threads.
        self._drawing = ThreadPoolExecutor(1, thread_name_prefix="pictures")

    def close(self) -> None:
        self._drawing.shutdown(wait=False, cancel_futures=True)

    async def message_to_edit(self, message: Post) -> int | None:
        return await self.card_of(message) if message.card and not message.repost else message.edits

    async def card_of(self, message: Post) -> int | None:
        """The id of the message that currently shows the post's card, if any."""
        if not message.card:
            return None
        return await retry_redis(partial(self._sent.card, message.chat, message.card))

    async def edit(
        self, message: ChatMessage, message_id: int, timeout_seconds: float = TIMEOUT_SECONDS
    ) -> None:
        if isinstance(message, Post) and message.card and message.picture:
            caption = {"message_id": message_id, "caption": message.text} | _common(message)
            await self._edit(caption, timeout_seconds, "editMessageCaption")
        else:
            await self._edit(as_edit(message, message_id), timeout_seconds)

    async def edit_inline(self, edit: InlineEdit) -> None:
        await self._edit(
            _text(edit) | _look(edit) | {"inline_message_id": edit.inline}, TIMEOUT_SECONDS
        )

    async def _edit(
        self, parameters: dict[str, Any], timeout_seconds: float, method: str = "editMessageText"
    ) -> None:
        try:
            await self._api.call(method, timeout_seconds=timeout_seconds, **parameters)
        except BadRequest as error:
            if "not modified" not in error.message:
                raise

    async def remove_buttons(self, chat: int, message_id: int, timeout_seconds: float) -> None:
        await self._api.call(
            "editMessageReplyMarkup",
            timeout_seconds=timeout_seconds,
            chat_id=chat,
            message_id=message_id,
        )

    async def delete(self, chat: int, message_id: int, timeout_seconds: float) -> None:
        await self._api.call(
            "deleteMessage", timeout_seconds=timeout_seconds, chat_id=chat, message_id=message_id
        )

    async def send(self, message: Post, timeout_seconds: float = TIMEOUT_SECONDS) -> int:
        """Returns the new message's id, as `send_picture` does, or 0 if the reply has none."""
        message_id = id_in(
            await self._api.call("sendMessage", timeout_seconds=timeout_seconds, **as_text(message))
        )
        # A group's card is recorded by `after_sending.posted` instead.
        if message.card and message_id and message.chat > 0:
            await retry_redis(
                partial(self._sent.remember_card, message.chat, message.card, message_id)
            )
        return message_id

    async def send_picture(self, message: Post, timeout_seconds: float = TIMEOUT_SECONDS) -> int:
        picture = msgspec.convert(message.picture, Picture)
        digest = hashlib.sha256(msgspec.json.encode(picture)).hexdigest()[:24]
        send = partial(
            self._api.call, "sendPhoto", timeout_seconds=timeout_seconds, **as_caption(message)
        )
        if picture.repeats and (file_id := await retry_redis(partial(self._sent.file_id, digest))):
            try:
                return id_in(await send(photo=file_id))
            except BadRequest as error:
                if "file" not in error.message.lower():
                    raise
        jpeg = await asyncio.get_running_loop().run_in_executor(self._drawing, draw, picture)
        posted = await send(photo=as_upload(jpeg))
        if picture.repeats and (file_id := file_id_in(posted)):
            await retry_redis(partial(self._sent.remember_file_id, digest, file_id))
        return id_in(posted)


def as_text(message: Post) -> dict[str, Any]:
    return _text(message) | _new(message)


def as_caption(message: Post) -> dict[str, Any]:
    return {"caption": message.text} | _new(message)


def as_edit(message: ChatMessage, message_id: int) -> dict[str, Any]:
    return {"message_id": message_id} | _text(message) | _common(message)


def as_placeholder(message: EphemeralEdit, place: Ephemeral) -> dict[str, Any]:
    """A new ephemeral message without the real text, as an older server shows it to everyone."""
    only_for = {"receiver_user_id": message.chat, "callback_query_id": place.query}
    return {
        "chat_id": place.group,
        **_in_thread(place.thread),
        "text": PLACEHOLDER,
        "disable_notification": True,
        "ephemeral_message_parameters": only_for,
    }


def as_ephemeral_edit(message: EphemeralEdit, message_id: int) -> dict[str, Any]:
    return _text(message) | _common(message) | ephemeral_place(message, message_id)


def ephemeral_place(message: EphemeralEdit, message_id: int) -> dict[str, Any]:
    return {
        "chat_id": message.ephemeral.group,
        "receiver_user_id": message.chat,
        "ephemeral_message_id": message_id,
    }


def as_upload(jpeg: bytes) -> InputFile:
    return InputFile(jpeg, filename="cards.jpg")


def id_in(posted: Any) -> int:
    try:
        return int(posted["message_id"])
    except (LookupError, TypeError, ValueError):
        return 0


def file_id_in(posted: Any) -> str:
    try:
        return str(posted["photo"][-1]["file_id"])
    except (LookupError, TypeError):
        return ""


def _look(message: ChatMessage | InlineEdit) -> dict[str, Any]:
    markup = {"inline_keyboard": message.keyboard} if message.keyboard else None
    return {"parse_mode": "HTML", "reply_markup": markup}


def _common(message: ChatMessage) -> dict[str, Any]:
    return {"chat_id": message.chat} | _look(message)


def _text(message: ChatMessage | InlineEdit) -> dict[str, Any]:
    return {"text": message.text, "link_preview_options": {"is_disabled": True}}


def _new(message: Post) -> dict[str, Any]:
    silence = {"disable_notification": message.silent or None}
    return _common(message) | _in_thread(message.thread) | silence


def _in_thread(thread: int | None) -> dict[str, Any]:
    """The parameters for posting in a topic, or in the comments of a channel's post.

    A negative `thread` is a message to reply to: a post's readers see only the replies to it.
    """
    if thread and thread < 0:
        return {"reply_parameters": {"message_id": -thread, "allow_sending_without_reply": True}}
    return {"message_thread_id": thread}
