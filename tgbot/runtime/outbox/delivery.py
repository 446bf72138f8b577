"""Delivering one message: retries and fallbacks for errors from Telegram or the network."""

import html
import logging
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import seconds_asked
from tgbot.runtime.botapi.errors import Meaning, meaning_of, sends_reach_telegram
from tgbot.runtime.botapi.transport import NeverConnected
from tgbot.runtime.logs import describe
from tgbot.runtime.outbox import after_sending
from tgbot.runtime.outbox.live_messages import LiveMessages
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.pacing.scheduler import Pacing
from tgbot.runtime.pacing.slots import Slots, Ticket
from tgbot.runtime.retries import log_now_and_then, pauses
from tgbot.runtime.shard_leases import ShardLeases
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import Priority
from tgbot.ui.language import plain
from tgbot.ui.screen import MAX_TEXT

MAX_SENDS_AT_ONCE = 128
"""The most concurrent sends of replies, and separately of news."""
TIMER_SENDS_AT_ONCE = 48
"""The same for timer and bulk messages. Lower, so thousands of them leave time to fire timers."""
FIRST_SEND_SECONDS, LATER_SEND_SECONDS = 75, 500
"""Send timeouts. They are long because timing out cancels nothing, so a retry can send a copy."""
STALLED_SECONDS = 3
"""A send that fails later than this has probably reached Telegram, and may yet go through."""
UNKNOWN_403_SECONDS = 30
PICTURE_TRIES = 2
LONGEST_PAUSE = 10

log = logging.getLogger(__name__)


class Outcome(Enum):
    SENT = auto()
    SHUT_OUT = auto()
    """Telegram says that the bot cannot write in that chat."""
    REFUSED = auto()
    """Refused permanently, with an error that says nothing certain about the chat."""
    HELD_BACK = auto()
    """An edit got a 429. The caller starts again, since a newer edit may replace it meanwhile."""


class Report(NamedTuple):
    outcome: Outcome
    message_id: int
    """The message's id, or 0 if there is none or it is not known."""
    chat: int = 0
    """The chat that it ended up in, since a group may have become a supergroup meanwhile."""


@dataclass(slots=True)
class _Attempts:
    """The state of one delivery's retries. `message` loses parts as fallbacks are applied."""

    message: Post
    editing: int | None
    ticket: Ticket
    timeout_seconds: float
    picture_tries: int = PICTURE_TRIES
    pauses: Iterator[float] = field(default_factory=partial(pauses, LONGEST_PAUSE))
    began: float = 0
    refused_since: float | None = None
    last_refused: float | None = None
    is_bare: bool = False
    message_id: int = 0


class Delivery:
    """Retries until a message is sent, or its chat has clearly refused it.

    Before giving up, it tries a new message in place of an edit, and leaves out the topic, the
    picture or the formatting.
    """

    def __init__(
        self,
        app: AppContext,
        leases: ShardLeases,
        client: MessageClient,
        pacing: Pacing,
        live: LiveMessages,
    ) -> None:
        self._app = app
        self._leases = leases
        self._client = client
        self._pacing = pacing
        self._live = live
        self._slots = Slots(
            {c: MAX_SENDS_AT_ONCE if c > Priority.TIMER else TIMER_SENDS_AT_ONCE for c in Priority}
        )
        self._last_sent = 0.0

    async def deliver(self, message: Post, editing: int | None, ticket: Ticket) -> Report:
        """Send, or edit the message `editing`. The caller has already waited for the rate limit."""
        tries = _Attempts(message, editing, ticket, FIRST_SEND_SECONDS)
        while not (outcome := await self._try(tries)):
            is_edit = tries.editing is not None
            await self._pacing.wait_for_turn(tries.message.chat, is_edit=is_edit, ticket=ticket)
        is_refused = outcome in (Outcome.SHUT_OUT, Outcome.REFUSED)
        # A board's edit is not saved for a retry: its game posts a new board when it returns.
        if is_refused and editing and message.chat < 0 and not message.is_board:
            await self._live.keep_refused_edit(message, editing)
        return Report(outcome, tries.message_id, tries.message.chat)

    async def _try(self, tries: _Attempts) -> Outcome | None:
        message = tries.message
        try:
            message_id = tries.message_id = await self._write(tries)
        except RetryAfter as error:
            self._pacing.hold_back(message.chat, seconds_asked(error))
            return Outcome.HELD_BACK if tries.editing else None
        except ChatMigrated as error:
            moved = partial(after_sending.migrated, old_id=message.chat, new_id=error.new_chat_id)
            await self._app.transact(moved)
            tries.message, tries.editing = (
                replace(message, chat=error.new_chat_id, thread=None),
                None,
            )
            return None
        except (BadRequest, Forbidden) as error:
            return await self._refused(tries, error)
        except Exception as error:
            await self._failed(tries, error)
            return None
        self._pacing.written(message.chat)
        if not tries.editing:
            self._last_sent = self._app.clock.steady()
        if message_id and await self._live.follow_up(message, message_id, is_new=not tries.editing):
            tries.message, tries.editing = replace(message, must_be_seen=False, retires=""), None
            return None
        return Outcome.SENT

    async def _write(self, tries: _Attempts) -> int:
        # Edits need no slot: a player is watching that message, and there are few of them.
        async with nullcontext() if tries.editing else self._slots.one_for(tries.ticket):
            await self._leases.wait_until_valid()
            tries.began = self._app.clock.steady()
            if tries.editing:
                await self._client.edit(tries.message, tries.editing)
                return tries.editing
            send = self._client.send_picture if tries.message.picture else self._client.send
            return await send(tries.message, tries.timeout_seconds)

    async def _refused(self, tries: _Attempts, error: BadRequest | Forbidden) -> Outcome | None:
        message, meaning = tries.message, meaning_of(error, tries.message.chat)
        self._pacing.not_written(message.chat)
        if tries.editing and isinstance(error, BadRequest):
            tries.editing = None
        elif meaning is Meaning.UNKNOWN and not await self._is_believed(tries, error):
            await self._failed(tries, error)
        elif isinstance(error, Forbidden):
            return (
                Outcome.SHUT_OUT if meaning is Meaning.CHAT_IS_SHUT else _given_up(message, error)
            )
        elif message.thread and meaning is Meaning.TOPIC_IS_GONE:
            tries.message = replace(message, thread=None)
        elif message.picture:
            tries.message = replace(message, picture=None)
        elif meaning is Meaning.CHAT_IS_SHUT:
            return Outcome.SHUT_OUT
        elif (meaning is Meaning.BAD_CONTENT or message.chat > 0) and not tries.is_bare:
            log.warning("A message to chat %s is tried as plain text (%s)", message.chat, error)
            tries.message, tries.is_bare = _bare(message), True
        else:
            return _given_up(message, error)
        return None

    async def _is_believed(self, tries: _Attempts, error: TelegramError) -> bool:
        """Whether to accept an unrecognised refusal as Telegram's own.

        A failing relay can imitate Telegram, so the error must repeat while sends do reach
        Telegram.
        """
        now = self._app.clock.steady()
        others_pass = self._last_sent > (tries.last_refused or tries.began)
        tries.last_refused = now
        if not (others_pass or await sends_reach_telegram(self._app.api, despite=error)):
            tries.refused_since = None
        elif tries.refused_since is None:
            tries.refused_since = now
        else:
            timeout_seconds = UNKNOWN_403_SECONDS if isinstance(error, Forbidden) else 0
            return now >= tries.refused_since + timeout_seconds
        return False

    async def _failed(self, tries: _Attempts, error: Exception) -> None:
        message, clock = tries.message, self._app.clock
        if not (isinstance(error, TelegramError) or message.picture):
            raise error
        took, pause = clock.steady() - tries.began, next(tries.pauses)
        has_stalled = took > STALLED_SECONDS and not isinstance(error, NeverConnected)
        if has_stalled and not tries.editing:
            # A relay may have timed out before us, so wait out our own timeout before resending.
            pause, tries.timeout_seconds = max(pause, FIRST_SEND_SECONDS - took), LATER_SEND_SECONDS
        tries.picture_tries -= 1
        is_retryable = (
            isinstance(error, TelegramError) and not has_stalled and tries.picture_tries > 0
        )
        if message.picture and not is_retryable:
            log.warning("A picture failed, so its text goes alone (%s)", describe(error))
            tries.message = replace(message, picture=None)
        log_now_and_then("A message could not be sent", error)
        await clock.sleep(pause)


def _bare(message: Post) -> Post:
    """The message as plain text without buttons.

    It is cut to half the length limit, since Telegram can count a character twice.
    """
    return replace(message, text=html.escape(plain(message.text)[: MAX_TEXT // 2]), keyboard=[])


def _given_up(message: Post, error: TelegramError) -> Outcome:
    log.warning("Telegram refused a message to chat %s: %s", message.chat, error)
    return Outcome.REFUSED
