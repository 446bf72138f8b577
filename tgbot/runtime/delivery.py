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

from tgbot.runtime import aftermath
from tgbot.runtime.bot_api import seconds_asked
from tgbot.runtime.courier import Courier
from tgbot.runtime.desk import Desk
from tgbot.runtime.line import Slots, Ticket
from tgbot.runtime.live_messages import LiveMessages
from tgbot.runtime.logs import describe
from tgbot.runtime.pacing import Pacing
from tgbot.runtime.refusals import Meaning, meaning_of, sends_reach_telegram
from tgbot.runtime.retries import complain, pauses
from tgbot.runtime.tenure import Tenure
from tgbot.runtime.transport import NeverConnected
from tgbot.screens.language import plain
from tgbot.screens.screen import MAX_TEXT
from tgbot.store.queues import Cause, Letter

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

    letter: Letter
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
        self, desk: Desk, tenure: Tenure, courier: Courier, pacing: Pacing, live: LiveMessages
    ) -> None:
        self._desk = desk
        self._tenure = tenure
        self._courier = courier
        self._pacing = pacing
        self._live = live
        self._slots = Slots(
            {c: MAX_SENDS_AT_ONCE if c > Cause.TIMER else TIMER_SENDS_AT_ONCE for c in Cause}
        )
        self._last_sent = 0.0

    async def deliver(self, letter: Letter, editing: int | None, ticket: Ticket) -> Report:
        """The caller has waited for the first turn."""
        tries = _Attempts(letter, editing, ticket, FIRST_SEND_SECONDS)
        while not (outcome := await self._try(tries)):
            is_edit = tries.editing is not None
            await self._pacing.wait_for_turn(tries.letter.chat, is_edit=is_edit, ticket=ticket)
        is_refused = outcome in (Outcome.SHUT_OUT, Outcome.REFUSED)
        # A board is not owed, since its game posts a new one when it returns.
        if is_refused and editing and letter.chat < 0 and not letter.is_board:
            await self._live.owe(letter, editing)
        return Report(outcome, tries.message_id, tries.letter.chat)

    async def _try(self, tries: _Attempts) -> Outcome | None:
        letter = tries.letter
        try:
            message_id = tries.message_id = await self._write(tries)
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
        if not tries.editing:
            self._last_sent = self._desk.clock.steady()
        if message_id and await self._live.follow_up(letter, message_id, is_new=not tries.editing):
            tries.letter, tries.editing = replace(letter, must_be_seen=False, retires=""), None
            return None
        return Outcome.SENT

    async def _write(self, tries: _Attempts) -> int:
        # Edits need no slot: a player is watching that message, and there are few of them.
        async with nullcontext() if tries.editing else self._slots.one_for(tries.ticket):
            await self._tenure.holds()
            tries.began = self._desk.clock.steady()
            if tries.editing:
                await self._courier.edit(tries.letter, tries.editing)
                return tries.editing
            send = self._courier.send_picture if tries.letter.picture else self._courier.send
            return await send(tries.letter, tries.patience)

    async def _refused(self, tries: _Attempts, error: BadRequest | Forbidden) -> Outcome | None:
        letter, meaning = tries.letter, meaning_of(error, tries.letter.chat)
        self._pacing.not_written(letter.chat)
        if tries.editing and isinstance(error, BadRequest):
            tries.editing = None
        elif meaning is Meaning.UNKNOWN and not await self._is_believed(tries, error):
            await self._failed(tries, error)
        elif isinstance(error, Forbidden):
            return Outcome.SHUT_OUT if meaning is Meaning.CHAT_IS_SHUT else _given_up(letter, error)
        elif letter.thread and meaning is Meaning.TOPIC_IS_GONE:
            tries.letter = replace(letter, thread=None)
        elif letter.picture:
            tries.letter = replace(letter, picture=None)
        elif meaning is Meaning.CHAT_IS_SHUT:
            return Outcome.SHUT_OUT
        elif (meaning is Meaning.BAD_CONTENT or letter.chat > 0) and not tries.is_bare:
            log.warning("A message to chat %s is tried as plain text (%s)", letter.chat, error)
            tries.letter, tries.is_bare = _bare(letter), True
        else:
            return _given_up(letter, error)
        return None

    async def _is_believed(self, tries: _Attempts, error: TelegramError) -> bool:
        """A relay in trouble can sound like Telegram, so it must last while sends get there."""
        now = self._desk.clock.steady()
        others_pass = self._last_sent > (tries.last_refused or tries.began)
        tries.last_refused = now
        if not (others_pass or await sends_reach_telegram(self._desk.api, despite=error)):
            tries.refused_since = None
        elif tries.refused_since is None:
            tries.refused_since = now
        else:
            patience = UNKNOWN_403_SECONDS if isinstance(error, Forbidden) else 0
            return now >= tries.refused_since + patience
        return False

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
