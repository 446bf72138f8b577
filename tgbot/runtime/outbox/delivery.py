"""Getting one letter through, whatever Telegram and the way there answer."""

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
from tgbot.runtime.outbox import consequences
from tgbot.runtime.outbox.live_messages import LiveMessages
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.pacing.scheduler import Pacing
from tgbot.runtime.pacing.slots import Slots, Ticket
from tgbot.runtime.retries import complain, pauses
from tgbot.runtime.shard_leases import ShardLeases
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import Priority
from tgbot.ui.language import plain
from tgbot.ui.screen import MAX_TEXT

MAX_SENDS_AT_ONCE = 128
"""For each cause that someone's action is behind."""
TIMER_SENDS_AT_ONCE = 48
"""Fewer, so that thousands of letters leave time for the timers that are still to fire."""
FIRST_SEND_SECONDS, LATER_SEND_SECONDS = 75, 500
"""Long, because giving up cancels nothing: each further try can be one more copy."""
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
    """For good, in words that say nothing certain about the chat."""
    HELD_BACK = auto()
    """An edit must wait, and by then a newer one may have come."""


class Report(NamedTuple):
    outcome: Outcome
    message_id: int
    """0 if there is none, or it is not known."""
    chat: int = 0
    """Where it is, since a group may have become a supergroup meanwhile."""


@dataclass(slots=True)
class _Attempts:
    """A letter as it is now being tried, which may be less than it was."""

    message: Post
    editing: int | None
    ticket: Ticket
    patience: float
    picture_tries: int = PICTURE_TRIES
    pauses: Iterator[float] = field(default_factory=partial(pauses, LONGEST_PAUSE))
    began: float = 0
    refused_since: float | None = None
    last_refused: float | None = None
    is_bare: bool = False
    message_id: int = 0


class Delivery:
    """Tries until a letter is sent, or it is clear that its chat will not take it.

    It gives up parts before the whole: the edit, the topic, the picture, the formatting.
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
        """The caller has waited for the first turn."""
        tries = _Attempts(message, editing, ticket, FIRST_SEND_SECONDS)
        while not (outcome := await self._try(tries)):
            is_edit = tries.editing is not None
            await self._pacing.wait_for_turn(tries.message.chat, is_edit=is_edit, ticket=ticket)
        is_refused = outcome in (Outcome.SHUT_OUT, Outcome.REFUSED)
        # A board is not owed, since its game posts a new one when it returns.
        if is_refused and editing and message.chat < 0 and not message.is_board:
            await self._live.owe(message, editing)
        return Report(outcome, tries.message_id, tries.message.chat)

    async def _try(self, tries: _Attempts) -> Outcome | None:
        message = tries.message
        try:
            message_id = tries.message_id = await self._write(tries)
        except RetryAfter as error:
            self._pacing.hold_back(message.chat, seconds_asked(error))
            return Outcome.HELD_BACK if tries.editing else None
        except ChatMigrated as error:
            moved = partial(consequences.migrated, old_id=message.chat, new_id=error.new_chat_id)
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
            await self._leases.holds()
            tries.began = self._app.clock.steady()
            if tries.editing:
                await self._client.edit(tries.message, tries.editing)
                return tries.editing
            send = self._client.send_picture if tries.message.picture else self._client.send
            return await send(tries.message, tries.patience)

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
        """A relay in trouble can sound like Telegram, so it must last while sends get there."""
        now = self._app.clock.steady()
        others_pass = self._last_sent > (tries.last_refused or tries.began)
        tries.last_refused = now
        if not (others_pass or await sends_reach_telegram(self._app.api, despite=error)):
            tries.refused_since = None
        elif tries.refused_since is None:
            tries.refused_since = now
        else:
            patience = UNKNOWN_403_SECONDS if isinstance(error, Forbidden) else 0
            return now >= tries.refused_since + patience
        return False

    async def _failed(self, tries: _Attempts, error: Exception) -> None:
        message, clock = tries.message, self._app.clock
        if not (isinstance(error, TelegramError) or message.picture):
            raise error
        took, pause = clock.steady() - tries.began, next(tries.pauses)
        has_stalled = took > STALLED_SECONDS and not isinstance(error, NeverConnected)
        if has_stalled and not tries.editing:
            # A relay may have given up sooner than we would.
            pause, tries.patience = max(pause, FIRST_SEND_SECONDS - took), LATER_SEND_SECONDS
        tries.picture_tries -= 1
        may_pass = isinstance(error, TelegramError) and not has_stalled and tries.picture_tries > 0
        if message.picture and not may_pass:
            log.warning("A picture failed, so its text goes alone (%s)", describe(error))
            tries.message = replace(message, picture=None)
        complain("A message could not be sent", error)
        await clock.sleep(pause)


def _bare(message: Post) -> Post:
    """Half the limit, since a character can count twice."""
    return replace(message, text=html.escape(plain(message.text)[: MAX_TEXT // 2]), keyboard=[])


def _given_up(message: Post, error: TelegramError) -> Outcome:
    log.warning("Telegram refused a message to chat %s: %s", message.chat, error)
    return Outcome.REFUSED
