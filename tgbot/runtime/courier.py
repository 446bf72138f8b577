"""Delivering one letter: as an edit, a picture or plain text, whichever works."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import msgspec
from telegram import InputFile
from telegram.error import BadRequest

from tgbot.runtime.desk import Desk
from tgbot.runtime.retries import patiently
from tgbot.runtime.transport import TIMEOUT_SECONDS
from tgbot.screens.pictures.drawing import draw
from tgbot.screens.pictures.picture import Picture
from tgbot.store.queues import Ephemeral, Letter
from tgbot.store.sent import Sent

PLACEHOLDER = "🕹 …"


class Courier:
    """The Bot API client for outgoing messages. Telegram's errors are left to its callers."""

    def __init__(self, desk: Desk) -> None:
        self._api = desk.api
        self._sent = Sent(desk.database)
        # One thread: the fonts are shared, and FreeType is not safe across threads.
        self._studio = ThreadPoolExecutor(1, thread_name_prefix="pictures")

    def close(self) -> None:
        self._studio.shutdown(wait=False, cancel_futures=True)

    async def message_to_edit(self, letter: Letter) -> int | None:
        return await self.card_of(letter) if letter.card and not letter.repost else letter.edits

    async def card_of(self, letter: Letter) -> int | None:
        """The message that its card has been until now, if any."""
        if not letter.card:
            return None
        return await patiently(partial(self._sent.card, letter.chat, letter.card))

    async def edit(
        self, letter: Letter, message_id: int, patience: float = TIMEOUT_SECONDS
    ) -> None:
        await self._edit(as_edit(letter, message_id), patience)

    async def edit_inline(self, letter: Letter) -> None:
        place = {"chat_id": None, "inline_message_id": letter.inline}
        await self._edit(_text(letter) | _common(letter) | place, TIMEOUT_SECONDS)

    async def _edit(self, parameters: dict[str, Any], patience: float) -> None:
        try:
            await self._api.call("editMessageText", patience=patience, **parameters)
        except BadRequest as error:
            if "not modified" not in error.message:
                raise

    async def remove_buttons(self, chat: int, message_id: int, patience: float) -> None:
        await self._api.call(
            "editMessageReplyMarkup", patience=patience, chat_id=chat, message_id=message_id
        )

    async def delete(self, chat: int, message_id: int, patience: float) -> None:
        await self._api.call(
            "deleteMessage", patience=patience, chat_id=chat, message_id=message_id
        )

    async def send(self, letter: Letter, patience: float = TIMEOUT_SECONDS) -> int:
        """Returns the new message's id, as `send_picture` does; 0 if the reply leaves it out."""
        message_id = id_in(
            await self._api.call("sendMessage", patience=patience, **as_text(letter))
        )
        if letter.card and message_id and letter.chat > 0:  # A group's: see `aftermath.posted`.
            await patiently(partial(self._sent.remember_card, letter.chat, letter.card, message_id))
        return message_id

    async def send_picture(self, letter: Letter, patience: float = TIMEOUT_SECONDS) -> int:
        picture = msgspec.convert(letter.picture, Picture)
        digest = hashlib.sha256(msgspec.json.encode(picture)).hexdigest()[:24]
        send = partial(self._api.call, "sendPhoto", patience=patience, **as_caption(letter))
        if picture.repeats and (file_id := await patiently(partial(self._sent.file_id, digest))):
            try:
                return id_in(await send(photo=file_id))
            except BadRequest as error:
                if "file" not in error.message.lower():
                    raise
        jpeg = await asyncio.get_running_loop().run_in_executor(self._studio, draw, picture)
        message = await send(photo=as_upload(jpeg))
        if picture.repeats and (file_id := file_id_in(message)):
            await patiently(partial(self._sent.remember_file_id, digest, file_id))
        return id_in(message)


def as_text(letter: Letter) -> dict[str, Any]:
    return _text(letter) | _new(letter)


def as_caption(letter: Letter) -> dict[str, Any]:
    return {"caption": letter.text} | _new(letter)


def as_edit(letter: Letter, message_id: int) -> dict[str, Any]:
    return {"message_id": message_id} | _text(letter) | _common(letter)


def as_placeholder(letter: Letter, place: Ephemeral) -> dict[str, Any]:
    """It holds nothing of the letter, since an older server shows it to the whole group."""
    only_for = {"receiver_user_id": letter.chat, "callback_query_id": place.query}
    return {
        "chat_id": place.group,
        **_in_thread(place.thread),
        "text": PLACEHOLDER,
        "disable_notification": True,
        "ephemeral_message_parameters": only_for,
    }


def as_ephemeral_edit(letter: Letter, message_id: int) -> dict[str, Any]:
    return _text(letter) | _common(letter) | ephemeral_place(letter, message_id)


def ephemeral_place(letter: Letter, message_id: int) -> dict[str, Any]:
    assert letter.ephemeral is not None
    return {
        "chat_id": letter.ephemeral.group,
        "receiver_user_id": letter.chat,
        "ephemeral_message_id": message_id,
    }


def as_upload(jpeg: bytes) -> InputFile:
    return InputFile(jpeg, filename="cards.jpg")


def id_in(message: Any) -> int:
    try:
        return int(message["message_id"])
    except (LookupError, TypeError, ValueError):
        return 0


def file_id_in(message: Any) -> str:
    try:
        return str(message["photo"][-1]["file_id"])
    except (LookupError, TypeError):
        return ""


def _common(letter: Letter) -> dict[str, Any]:
    markup = {"inline_keyboard": letter.keyboard} if letter.keyboard else None
    return {"chat_id": letter.chat, "parse_mode": "HTML", "reply_markup": markup}


def _text(letter: Letter) -> dict[str, Any]:
    return {"text": letter.text, "link_preview_options": {"is_disabled": True}}


def _new(letter: Letter) -> dict[str, Any]:
    silence = {"disable_notification": letter.silent or None}
    return _common(letter) | _in_thread(letter.thread) | silence


def _in_thread(thread: int | None) -> dict[str, Any]:
    """Readers of a channel's post see only what replies to it."""
    if thread and thread < 0:
        return {"reply_parameters": {"message_id": -thread, "allow_sending_without_reply": True}}
    return {"message_thread_id": thread}
