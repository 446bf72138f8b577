"""Getting one letter through, whatever Telegram and the way there answer."""

import asyncio
import html
import logging
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from tgbot.runtime import aftermath
from tgbot.runtime.bot_api import seconds_asked
from tgbot.runtime.courier import Courier
from tgbot.runtime.desk import Desk
from tgbot.runtime.line import Ticket
from tgbot.runtime.live_messages import LiveMessages
from tgbot.runtime.logs import describe
from tgbot.runtime.pacing import Pacing
from tgbot.runtime.refusals import Meaning, meaning_of
from tgbot.runtime.retries import complain, pauses
from tgbot.runtime.tenure import Tenure
from tgbot.runtime.transport import NeverConnected
from tgbot.screens.language import plain
from tgbot.screens.screen import MAX_TEXT
from tgbot.store.queues import Cause, Letter

MAX_SENDS_AT_ONCE = 128
"""For each cause but timers."""
TIMER_SENDS_AT_ONCE = 48
"""Fewer, so that thousands of letters leave time for the timers that are still to fire."""
FIRST_SEND_SECONDS, LATER_SEND_SECONDS = 75, 500
"""Long, because giving up cancels nothing: each further try can be one more copy."""
STALLED_SECONDS = 5
"""A send that fails later than this has probably reached Telegram, and may yet go through."""
UNKNOWN_403_SECONDS = 600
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


@dataclass(slots=True)
class _Attempts:
    """A letter as it is now being tried, which may be less than it was."""

    letter: Letter
    editing: int | None
    ticket: Ticket
    patience: float
    picture_tries: int = PICTURE_TRIES
    pauses: Iterator[float] = field(default_factory=partial(pauses, LONGEST_PAUSE))
    began: float = 0
    was_refused: bool = False
    forbidden_since: float | None = None


class Delivery:
    """Tries until a letter is sent, or it is clear that its chat will not take it.

    It gives up parts before the whole: the edit, the topic, the picture, the formatting.
    """

    def __init__(
        self, desk: Desk, tenure: Tenure, courier: Courier, pacing: Pacing, live: LiveMessages
    ) -> None:
        self._desk = desk
        self._tenure = tenure
        self._courier = courier
        self._pacing = pacing
        self._live = live
        self._slots = {cause: asyncio.Semaphore(MAX_SENDS_AT_ONCE) for cause in Cause}
        self._slots[Cause.TIMER] = asyncio.Semaphore(min(TIMER_SENDS_AT_ONCE, MAX_SENDS_AT_ONCE))
        self._last_accepted = 0.0

    async def deliver(self, letter: Letter, editing: int | None, ticket: Ticket) -> Outcome:
        """The caller has waited for the first turn."""
        tries = _Attempts(letter, editing, ticket, FIRST_SEND_SECONDS)
        while not (outcome := await self._try(tries)):
            is_edit = tries.editing is not None
            await self._pacing.wait_for_turn(tries.letter.chat, is_edit=is_edit, ticket=ticket)
        return outcome

    async def _try(self, tries: _Attempts) -> Outcome | None:
        letter = tries.letter
        try:
            message_id = await self._write(tries)
        except RetryAfter as error:
            self._pacing.hold_back(letter.chat, seconds_asked(error))
            return Outcome.HELD_BACK if tries.editing else None
        except ChatMigrated as error:
            moved = partial(aftermath.migrated, old_id=letter.chat, new_id=error.new_chat_id)
            await self._desk.transact(moved)
            tries.letter, tries.editing = replace(letter, chat=error.new_chat_id, thread=None), None
            return None
        except (BadRequest, Forbidden) as error:
            return await self._refused(tries, error)
        except Exception as error:
            await self._failed(tries, error)
            return None
        self._pacing.written(letter.chat)
        self._last_accepted = self._desk.clock.steady()
        if message_id and await self._live.follow_up(letter, message_id, is_new=not tries.editing):
            tries.letter, tries.editing = replace(letter, must_be_seen=False, retires=""), None
            return None
        return Outcome.SENT

    async def _write(self, tries: _Attempts) -> int:
        # Edits skip the line: a player is watching that message, and there are few of them.
        async with nullcontext() if tries.editing else self._slots[tries.ticket.cause]:
            await self._tenure.holds()
            tries.began = self._desk.clock.steady()
            if tries.editing:
                await self._courier.edit(tries.letter, tries.editing)
                return tries.editing
            send = self._courier.send_picture if tries.letter.picture else self._courier.send
            return await send(tries.letter, tries.patience)

    async def _refused(self, tries: _Attempts, error: BadRequest | Forbidden) -> Outcome | None:
        letter, meaning = tries.letter, meaning_of(error, tries.letter.chat)
        if isinstance(error, Forbidden):
            is_known = meaning is Meaning.CHAT_IS_SHUT
            return Outcome.SHUT_OUT if is_known else await self._strangely_forbidden(tries, error)
        if meaning is Meaning.UNKNOWN and not await self._is_telegrams_word(tries):
            await self._failed(tries, error)
        elif tries.editing:
            tries.editing = None
        elif letter.thread and meaning is Meaning.TOPIC_IS_GONE:
            tries.letter = replace(letter, thread=None)
        elif letter.picture:
            tries.letter = replace(letter, picture=None)
        elif meaning is Meaning.CHAT_IS_SHUT:
            return Outcome.SHUT_OUT
        elif meaning is Meaning.BAD_CONTENT and letter != _bare(letter):
            log.error("A message to chat %s goes as plain text (%s)", letter.chat, error)
            tries.letter = _bare(letter)
        else:
            return _given_up(letter, error)
        return None

    async def _strangely_forbidden(self, tries: _Attempts, error: Forbidden) -> Outcome | None:
        """Relays say 403 too, so it is believed only if it lasts while other chats are served."""
        tries.forbidden_since = tries.forbidden_since or self._desk.clock.steady()
        if self._last_accepted > tries.forbidden_since + UNKNOWN_403_SECONDS:
            return _given_up(tries.letter, error)
        await self._failed(tries, error)
        return None

    async def _is_telegrams_word(self, tries: _Attempts) -> bool:
        """A relay in trouble can sound just like it. So it must come twice, while `getMe` works."""
        came_before, tries.was_refused = tries.was_refused, False
        with suppress(TelegramError):
            await self._desk.api.call("getMe")
            tries.was_refused = True
        return came_before and tries.was_refused

    async def _failed(self, tries: _Attempts, error: Exception) -> None:
        letter, clock = tries.letter, self._desk.clock
        if not (isinstance(error, TelegramError) or letter.picture):
            raise error
        took, pause = clock.steady() - tries.began, next(tries.pauses)
        has_stalled = took > STALLED_SECONDS and not isinstance(error, NeverConnected)
        if has_stalled and not tries.editing:
            # A relay may have given up sooner than we would.
            pause, tries.patience = max(pause, FIRST_SEND_SECONDS - took), LATER_SEND_SECONDS
        tries.picture_tries -= 1
        may_pass = isinstance(error, TelegramError) and not has_stalled and tries.picture_tries > 0
        if letter.picture and not may_pass:
            log.warning("A picture failed, so its text goes alone (%s)", describe(error))
            tries.letter = replace(letter, picture=None)
        complain("A message could not be sent", error)
        await clock.sleep(pause)


def _bare(letter: Letter) -> Letter:
    """Half the limit, since a character can count twice."""
    return replace(letter, text=html.escape(plain(letter.text)[: MAX_TEXT // 2]), keyboard=[])


def _given_up(letter: Letter, error: TelegramError) -> Outcome:
    log.warning("Telegram refused a message to chat %s: %s", letter.chat, error)
    return Outcome.REFUSED
