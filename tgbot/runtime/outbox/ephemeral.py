"""Ephemeral messages, which only one member of a group can see.

An older Bot API server would post one to everyone. So a new one starts as a placeholder, and the
real text is sent only with `editEphemeralMessageText`, which such a server does not have.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any
from weakref import WeakValueDictionary

from telegram.error import BadRequest, EndPointNotFound, RetryAfter, TelegramError

from tgbot.chat import removals
from tgbot.chat.context import Answer
from tgbot.rules.clock import HOUR, MINUTE
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.answers import Answers
from tgbot.runtime.botapi.client import is_retryable, seconds_asked
from tgbot.runtime.botapi.transport import NeverConnected
from tgbot.runtime.outbox.message_client import (
    as_ephemeral_edit,
    as_placeholder,
    ephemeral_place,
    id_in,
)
from tgbot.runtime.retries import pauses, retry_redis
from tgbot.store.queues.messages import Ephemeral, EphemeralEdit
from tgbot.store.queues.sent import Panel, SenderCache

TAP_SECONDS, OPENING_SECONDS = 15, 12
"""How long a tap allows an answer and a new ephemeral message; how much of it the message gets."""
EDIT_SECONDS = 60
CALL_SECONDS = 5
LOOK_SECONDS = 0.25
LACK_SECONDS, DOUBT_SECONDS = HOUR, 5 * MINUTE
"""How long to stop trying ephemeral messages when the server lacks them, and when it may."""

log = logging.getLogger(__name__)


class _Overtaken(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Showing:
    message: EphemeralEdit
    place: Ephemeral
    asked_at: float
    is_overtaken: Callable[[], bool]


class EphemeralMessages:
    """Carries out `EphemeralEdit`s. Each member has one ephemeral message in a group: a panel.

    They are not rate limited, since Telegram names no limit for them, but a 429 is obeyed.
    """

    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._sent = SenderCache(app.database)
        self._answers = Answers(app.api)
        self._is_understood = False
        self._not_before: dict[tuple[int, int], float] = {}
        self._trials: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def show(
        self,
        message: EphemeralEdit,
        place: Ephemeral,
        asked_at: float,
        is_overtaken: Callable[[], bool],
    ) -> bool:
        """Show the message. False if the user got neither it nor a link to the private chat."""
        showing, answer = _Showing(message, place, asked_at, is_overtaken), Answer()
        try:
            is_served = await (self._open(showing) if place.link else self._replace(showing))
            answer = Answer(place.popup) if is_served else Answer(url=place.link)
        except _Overtaken:
            is_served = True
        if place.link and self._app.clock.now() < asked_at + TAP_SECONDS:
            await self._answers.give_now(place.query, answer)
            return True
        return is_served

    async def _replace(self, showing: _Showing) -> bool:
        message, place = showing.message, showing.place
        panel = await self._panel(showing)
        if place.only_over and not (panel and panel.shows.startswith(place.only_over)):
            return True
        message_id = place.message if place.message is not None or not panel else panel.id
        if not message.text:
            await self._delete(showing, message_id)
            return True
        until = self._app.clock.now() + EDIT_SECONDS
        is_shown = message_id is not None and await self._edit(showing, message_id, until)
        return bool(is_shown or place.only_over or (place.query and await self._open(showing)))

    async def _open(self, showing: _Showing) -> bool:
        until, earlier = showing.asked_at + OPENING_SECONDS, await self._panel(showing)
        # Until support is confirmed, try one at a time per group: each may become a public message.
        trial = self._trials.setdefault(showing.place.group, asyncio.Lock())
        async with nullcontext() if self._is_understood else trial:
            message_id = await self._placeholder(showing, until)
        if message_id is None:
            return False
        is_shown = False
        try:
            is_shown = await self._edit(showing, message_id, until)
        finally:
            if not is_shown:
                await self._delete(showing, message_id)
        # Delete the previous panel. If the id is the same, the new one has replaced it already.
        if is_shown and earlier and earlier.id != message_id:
            await self._delete(showing, earlier.id)
        return is_shown

    async def _placeholder(self, showing: _Showing, until: float) -> int | None:
        """Send a placeholder and return its ephemeral id, which proves the server's support."""
        group, now = showing.place.group, self._app.clock.now()
        if now > until or await retry_redis(partial(self._sent.lacks_ephemeral, now)):
            return None
        parameters = as_placeholder(showing.message, showing.place)
        try:
            posted = await self._call(showing, "sendMessage", parameters, until)
        except TelegramError as error:
            log.debug("No ephemeral message in chat %s: %s", group, error)
            if _may_have_arrived(error) and not self._is_understood:
                await self._note_lack(DOUBT_SECONDS)
            return None
        ephemeral_id = posted.get("ephemeral_message_id") if isinstance(posted, dict) else None
        if type(ephemeral_id) is int and not id_in(posted):
            self._is_understood = True
            return ephemeral_id
        await self._note_lack(LACK_SECONDS)
        if stray := id_in(posted):
            await self._app.transact(partial(removals.remove_now, chat=group, message_id=stray))
        return None

    async def _edit(self, showing: _Showing, message_id: int, until: float) -> bool:
        message = showing.message
        parameters = as_ephemeral_edit(message, message_id)
        try:
            await self._call(showing, "editEphemeralMessageText", parameters, until)
        except TelegramError as error:
            if isinstance(error, EndPointNotFound):
                await self._note_lack(LACK_SECONDS)
            if not (isinstance(error, BadRequest) and "not modified" in error.message):
                log.debug("An ephemeral message for %s was not edited: %s", message.chat, error)
                return False
        panel = Panel(message_id, message.live or message.retires)
        if panel != await self._panel(showing):
            await retry_redis(
                partial(self._sent.remember_panel, showing.place.group, message.chat, panel)
            )
        return True

    async def _delete(self, showing: _Showing, message_id: int | None) -> None:
        """Delete a panel, even if a later message is queued. No retry while a tap is unanswered."""
        if message_id is not None:
            place, until = ephemeral_place(showing.message, message_id), self._app.clock.now()
            until += 0 if showing.place.link else CALL_SECONDS
            with suppress(TelegramError):
                firm = replace(showing, is_overtaken=lambda: False)
                await self._call(firm, "deleteEphemeralMessage", place, until)

    async def _call(
        self, showing: _Showing, method: str, parameters: dict[str, Any], until: float
    ) -> Any:
        """Call with retries up to `until`. A send is retried only if it surely posted nothing."""
        clock, pausing, is_send = self._app.clock, pauses(2), method == "sendMessage"
        reader = showing.place.group, showing.message.chat
        if (next_try := self._not_before.get(reader, 0)) > until:
            raise RetryAfter(ceil(next_try - clock.now()))
        while not showing.is_overtaken():
            if (wait := next_try - clock.now()) > 0:
                await clock.sleep(min(wait, LOOK_SECONDS))
                continue
            timeout_seconds = max(until - clock.now(), 1) if is_send else CALL_SECONDS
            try:
                return await self._app.api.call(
                    method, timeout_seconds=timeout_seconds, **parameters
                )
            except TelegramError as error:
                pause = seconds_asked(error) if isinstance(error, RetryAfter) else next(pausing)
                next_try = clock.now() + pause
                if isinstance(error, RetryAfter):
                    self._hold_back(reader, next_try)
                if (
                    not is_retryable(error)
                    or next_try > until
                    or (is_send and _may_have_arrived(error))
                ):
                    raise
        raise _Overtaken

    def _hold_back(self, reader: tuple[int, int], until: float) -> None:
        now = self._app.clock.now()
        self._not_before = {each: at for each, at in self._not_before.items() if at > now}
        self._not_before[reader] = until

    async def _panel(self, showing: _Showing) -> Panel | None:
        return await retry_redis(
            partial(self._sent.panel, showing.place.group, showing.message.chat)
        )

    async def _note_lack(self, seconds: int) -> None:
        log.info("Ephemeral messages do not work here, so taps lead to private chats for a while")
        self._is_understood, now = False, self._app.clock.now()
        await retry_redis(partial(self._sent.remember_lack_of_ephemeral, now, seconds))


def _may_have_arrived(error: TelegramError) -> bool:
    return is_retryable(error) and not isinstance(error, RetryAfter | NeverConnected)
