"""Showing a letter in a group to its reader alone.

An older server posts such a message to everyone. So a new one starts as a placeholder, and a
letter's own words travel only in `editEphemeralMessageText`, which such a server does not have.
"""

import asyncio
import logging
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from telegram.error import BadRequest, EndPointNotFound, RetryAfter, TelegramError

from tgbot.conversations.visit import Answer
from tgbot.play import removals
from tgbot.runtime.answers import Answers
from tgbot.runtime.bot_api import may_pass, seconds_asked
from tgbot.runtime.courier import as_ephemeral_edit, as_placeholder, ephemeral_place, id_in
from tgbot.runtime.desk import Desk
from tgbot.runtime.retries import patiently, pauses
from tgbot.runtime.transport import NeverConnected
from tgbot.store.queues import Ephemeral, Letter
from tgbot.store.sent import Sent

TAP_SECONDS = 12
"""Of the 15 within which a tap can get a new ephemeral message, or an answer."""
EDIT_SECONDS = 60
DELETE_SECONDS = 3

log = logging.getLogger(__name__)


class EphemeralMessages:
    """Carries out a letter's `ephemeral`. Each member has one such message in a group at a time.

    They are not paced, since Telegram names no limit for them; a 429 is obeyed.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._sent = Sent(desk.database)
        self._answers = Answers(desk.api)
        self._is_understood = False
        self._trials: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def show(self, letter: Letter, place: Ephemeral, asked_at: float) -> bool:
        """False if its reader has been neither shown it nor led to the private chat."""
        if place.link:
            is_shown = await self._open(letter, place, asked_at + TAP_SECONDS)
            answer = Answer(place.popup) if is_shown else Answer(url=place.link)
            await self._answers.give_now(place.query, answer)
            return True
        message_id = place.message or await self._last(letter, place)
        if not letter.text:
            await self._delete(letter, message_id)
            return True
        until = self._desk.clock.now() + EDIT_SECONDS
        if message_id is not None and await self._edit(letter, message_id, until):
            return True
        return bool(place.query) and await self._open(letter, place, asked_at + TAP_SECONDS)

    async def skip(self, place: Ephemeral) -> None:
        """A later letter has overtaken this one."""
        if place.link:
            await self._answers.give_now(place.query, Answer())

    async def _open(self, letter: Letter, place: Ephemeral, until: float) -> bool:
        # Until the server has understood one, a group risks one stray message at a time.
        trial = self._trials.setdefault(place.group, asyncio.Lock())
        async with nullcontext() if self._is_understood else trial:
            message_id = await self._placeholder(letter, place, until)
        if message_id is None:
            return False
        earlier = await self._last(letter, place)
        await patiently(partial(self._sent.remember_card, place.group, _name(letter), message_id))
        is_shown = await self._edit(letter, message_id, until)
        if not is_shown:
            await self._delete(letter, message_id)
        if earlier != message_id:  # Or it is gone already, and its id is in use again.
            await self._delete(letter, earlier)
        return is_shown

    async def _placeholder(self, letter: Letter, place: Ephemeral, until: float) -> int | None:
        """Its ephemeral id, which proves that the server understood."""
        if await patiently(partial(self._sent.lacks_ephemeral, self._desk.clock.now())):
            return None
        try:
            message = await self._call("sendMessage", as_placeholder(letter, place), until)
        except TelegramError as error:
            log.debug("No ephemeral message in chat %s: %s", place.group, error)
            return None
        ephemeral_id = message.get("ephemeral_message_id") if isinstance(message, dict) else None
        if type(ephemeral_id) is int and not id_in(message):
            self._is_understood = True
            return ephemeral_id
        await self._note_lack()
        if stray := id_in(message):
            await self._desk.transact(partial(removals.remove, chat=place.group, message_id=stray))
        return None

    async def _edit(self, letter: Letter, message_id: int, until: float) -> bool:
        try:
            await self._call(
                "editEphemeralMessageText", as_ephemeral_edit(letter, message_id), until
            )
        except EndPointNotFound:
            await self._note_lack()
            return False
        except TelegramError as error:
            log.debug("An ephemeral message for %s was not edited: %s", letter.chat, error)
            return isinstance(error, BadRequest) and "not modified" in error.message
        return True

    async def _delete(self, letter: Letter, message_id: int | None) -> None:
        if message_id is not None:
            place = ephemeral_place(letter, message_id)
            with suppress(TelegramError):
                await self._desk.api.call(
                    "deleteEphemeralMessage", patience=DELETE_SECONDS, **place
                )

    async def _call(self, method: str, parameters: dict[str, Any], until: float) -> Any:
        """Tries again while there is time; a send, only if it has surely posted nothing."""
        clock, pausing = self._desk.clock, pauses(2)
        while True:
            try:
                patience = min(max(until - clock.now(), 1), TAP_SECONDS)
                return await self._desk.api.call(method, patience=patience, **parameters)
            except TelegramError as error:
                pause = seconds_asked(error) if isinstance(error, RetryAfter) else next(pausing)
                is_safe = method != "sendMessage" or isinstance(error, RetryAfter | NeverConnected)
                if not (may_pass(error) and is_safe) or clock.now() + pause > until:
                    raise
            await clock.sleep(pause)

    async def _last(self, letter: Letter, place: Ephemeral) -> int | None:
        return await patiently(partial(self._sent.card, place.group, _name(letter)))

    async def _note_lack(self) -> None:
        log.info("The Bot API server has no ephemeral messages, so taps lead to private chats")
        self._is_understood = False
        await patiently(partial(self._sent.remember_lack_of_ephemeral, self._desk.clock.now()))


def _name(letter: Letter) -> str:
    return f"ephemeral-{letter.chat}"
