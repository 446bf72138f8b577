"""`tgbot doctor --chat`: each kind of message that the bot uses, tried in a real chat."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    RetryAfter,
    TelegramError,
)

from tgbot.chat.destinations import Destination
from tgbot.cli.doctor import samples
from tgbot.cli.doctor.findings import FAIL, OK, WARN, Finding
from tgbot.runtime.botapi.client import BotApi, is_retryable, seconds_asked
from tgbot.runtime.botapi.transport import NeverConnected
from tgbot.runtime.clock import Clock
from tgbot.runtime.logs import describe
from tgbot.runtime.outbox.message_client import (
    as_caption,
    as_edit,
    as_text,
    as_upload,
    file_id_in,
    id_in,
)
from tgbot.runtime.pacing.chat_limits import ChatLimits
from tgbot.ui.language import DEFAULT_LANGUAGE, language
from tgbot.ui.pictures.drawing import draw

LONGEST_WAIT = 30
_LET_IT_WRITE = "In private, press Start first. In a group, add the bot and let it write."


class ChatChecks:
    """Sends silently, as the bot would, and deletes what it sent even if it is interrupted."""

    def __init__(self, api: BotApi, chat: int) -> None:
        self._api = api
        self._to = Destination(chat, chat, language(DEFAULT_LANGUAGE), silent=True)
        self._clock = Clock()
        self._limits = ChatLimits()
        self._sent: list[int] = []
        self._result: Any = None

    async def run(self) -> AsyncIterator[Finding]:
        try:
            async for finding in self._each_kind():
                yield finding
        finally:
            cleaning = await self._clean_up() if self._sent else None
        if cleaning:
            yield cleaning

    async def _each_kind(self) -> AsyncIterator[Finding]:
        t, chat = self._to.t, self._to.chat
        text = await self._try("text", "sendMessage", as_text(self._to.post(samples.text(t))))
        yield text
        if text.verdict == FAIL:
            return

        card = samples.card(t, self._api.bot.username)
        yield await self._try("keyboard", "sendMessage", as_text(self._to.post(card)))
        if message_id := id_in(self._result):
            edited = self._to.post(replace(card, text=samples.text(t).text))
            yield await self._try("edit", "editMessageText", as_edit(edited, message_id))
            place = {"chat_id": chat, "message_id": message_id}
            yield await self._try("button removal", "editMessageReplyMarkup", place)

        caption = as_caption(self._to.post(card))
        upload = as_upload(await asyncio.to_thread(draw, samples.picture(t)))
        yield await self._try("picture", "sendPhoto", caption | {"photo": upload})
        if file_id := file_id_in(self._result):
            yield await self._try("picture by id", "sendPhoto", caption | {"photo": file_id})
        if chat < 0:
            yield await self._ephemeral()

    async def _ephemeral(self) -> Finding:
        """Check whether the server supports ephemeral messages.

        Only a tap allows sending one, so this edits one that cannot exist, and reads the error.
        """
        kind, nobody = "ephemeral messages", self._api.bot.id
        place = {"chat_id": self._to.chat, "receiver_user_id": nobody, "ephemeral_message_id": 1}
        try:
            await self._call("editEphemeralMessageText", place | {"text": "."})
        except EndPointNotFound:
            fix = (
                "Update the Bot API server or relay to 10.3. Until then, 🕹 leads to private chats."
            )
            return Finding(WARN, kind, "the server does not have them", fix)
        except TelegramError as error:
            if not isinstance(error, BadRequest):
                return Finding(WARN, kind, f"no clear answer ({describe(error)})", _fix_for(error))
        return Finding(OK, kind, "the server has the method; tap 🕹 in a game to see one")

    async def _try(self, kind: str, method: str, parameters: dict[str, Any]) -> Finding:
        self._result = None
        await self._clock.sleep(self._limits.wait(self._to.chat, self._clock.steady()))
        try:
            self._result = await self._call(method, parameters)
        except TelegramError as error:
            is_unsure = is_retryable(error) and not isinstance(error, RetryAfter | NeverConnected)
            what = "no clear answer, so it may be in the chat" if is_unsure else "not accepted"
            return Finding(FAIL, kind, f"{what} ({describe(error)})", _fix_for(error))
        self._limits.book(self._to.chat, self._clock.steady())
        if method.startswith("send"):
            self._sent.append(id_in(self._result))
        return Finding(OK, kind, "Telegram accepted it")

    async def _clean_up(self) -> Finding:
        trouble = None
        for message_id in self._sent:
            try:
                place = {"chat_id": self._to.chat, "message_id": message_id}
                await self._call("deleteMessage", place)
            except TelegramError as error:
                trouble = describe(error)
        if trouble:
            return Finding(WARN, "clean-up", f"a message stays ({trouble})", "Delete it by hand.")
        return Finding(OK, "clean-up", "the accepted messages are deleted")

    async def _call(self, method: str, parameters: dict[str, Any]) -> Any:
        try:
            return await self._api.call(method, **parameters)
        except RetryAfter as error:
            if seconds_asked(error) > LONGEST_WAIT:
                raise
            await self._clock.sleep(seconds_asked(error))
        return await self._api.call(method, **parameters)


def _fix_for(error: TelegramError) -> str:
    if isinstance(error, ChatMigrated):
        return f"The group is now a supergroup. Use --chat {error.new_chat_id}."
    if isinstance(error, RetryAfter):
        return "Wait that long, and try again."
    if isinstance(error, BadRequest | Forbidden):
        return f"Check the id (a group's is negative) and the bot's rights. {_LET_IT_WRITE}"
    return "Check the network, and whether BOT_API_URL or PROXY_URL passes this kind on."
