"""Handling the outbox: every letter at least once, in order, whatever Telegram answers."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice

import msgspec
from msgspec.structs import replace
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from tgbot.play import groups, people
from tgbot.play.work import Work
from tgbot.runtime.bot_api import seconds_asked
from tgbot.runtime.courier import Courier
from tgbot.runtime.desk import Desk
from tgbot.runtime.lanes import Lanes
from tgbot.runtime.live_messages import LiveMessages
from tgbot.runtime.logs import describe
from tgbot.runtime.merging import LOOK_AHEAD, merge
from tgbot.runtime.pacing import Pacing
from tgbot.runtime.retries import complain, patiently, pauses
from tgbot.runtime.tenure import Tenure
from tgbot.store.database import UnreadableData
from tgbot.store.queues import OUTBOX, Entry, Letter, Queue

MAX_SENDS_AT_ONCE = 128
"""Of what timers cause, and as many again of the rest."""
QUICK_EDIT_SECONDS = 5
LANE_PATIENCE_SECONDS = 0.25
PICTURE_TRIES = 2
LONGEST_PAUSE = 10
_SHUT_OUT = (
    "chat not found",
    "rights",
    "topic_closed",
    "write_forbidden",
    "restricted",
    "peer_id_invalid",
    "deactivated",
)

log = logging.getLogger(__name__)
_decode_letter = msgspec.json.Decoder(Letter).decode


class Sender:
    """The outbox's consumer. A letter leaves the queue only once it is sent or refused for good.

    So a crash in between sends it twice. A chat that refuses it is reported to the use cases.
    """

    def __init__(self, desk: Desk, tenure: Tenure) -> None:
        self._desk = desk
        self._tenure = tenure
        self._courier = Courier(desk)
        self._pacing = Pacing(desk)
        self._live = LiveMessages(desk, self._courier, self._pacing)
        self._slots = asyncio.Semaphore(MAX_SENDS_AT_ONCE)
        self._slots_for_timers = asyncio.Semaphore(MAX_SENDS_AT_ONCE)
        self.outbox = Queue(desk.database, OUTBOX)
        self.lanes = Lanes(self.outbox, self._handle, tenure.holds)
        self.last_sent = desk.clock.now()

    def close(self) -> None:
        self._courier.close()

    async def edit_at_once(self, letter: Letter) -> bool:
        """Try a wizard step without the outbox. False if it must wait its turn there after all."""
        assert letter.edits is not None
        is_clear = await self.lanes.is_clear(str(letter.chat), LANE_PATIENCE_SECONDS)
        if not is_clear or not await self._pacing.may_edit_now(letter.chat):
            return False
        try:
            await self._courier.edit(letter, letter.edits, QUICK_EDIT_SECONDS)
        except TelegramError as error:
            if isinstance(error, RetryAfter):
                self._hold_back(letter.chat, error)
            return False
        await self._live.follow_up(letter, letter.edits, is_new=False)
        return True

    async def _handle(self, lane: deque[Entry]) -> int:
        try:
            first = _decode_letter(lane[0].content)
        except ValueError:
            log.error("Dropped entry %s of %s, which cannot be read", lane[0].id, lane[0].stream)
            await patiently(partial(self.outbox.finish, lane[0]))
            return 1
        if first.rewrites:
            await self._live.rewrite(first)
            await patiently(partial(self.outbox.finish, lane[0]))
            return 1
        editing = await self._courier.message_to_edit(first)
        await self._pacing.wait_for_turn(
            first.chat,
            is_edit=editing is not None,
            unhurried=first.unhurried,
            by_timer=first.by_timer,
        )
        # Merged after the wait, so that whatever has piled up meanwhile goes along.
        letters = [first, *_readable(list(islice(lane, 1, LOOK_AHEAD)))]
        letter, count = merge(letters)
        entries = list(islice(lane, count))
        if await self._deliver(letter, None if letter.repost else editing):
            self._desk.metrics.letters.labels("sent").inc(count)
            self.last_sent = self._desk.clock.now()
            await patiently(partial(self.outbox.finish, *entries))
        else:
            self._desk.metrics.letters.labels("undeliverable").inc(count)
            for undelivered, entry in zip(letters, entries, strict=False):
                await self._desk.transact(partial(_turned_away, letter=undelivered), entry)
        return count

    async def _deliver(self, letter: Letter, editing: int | None) -> bool:
        """Try until the letter is sent, or it is clear that its chat will not take it."""
        waits, picture_tries = pauses(LONGEST_PAUSE), PICTURE_TRIES
        while True:
            try:
                message_id = await self._attempt(letter, editing)
            except RetryAfter as error:
                self._hold_back(letter.chat, error)
            except ChatMigrated as error:
                await self._desk.transact(
                    partial(_migrate, old_id=letter.chat, new_id=error.new_chat_id)
                )
                letter, editing = replace(letter, chat=error.new_chat_id, thread=None), None
            except Forbidden:
                return False
            except BadRequest as error:
                reason = error.message.lower()
                if editing:
                    editing = None
                elif letter.thread and ("thread not found" in reason or "topic_deleted" in reason):
                    letter = replace(letter, thread=None)
                elif letter.picture:
                    letter = replace(letter, picture=None)
                elif any(sign in reason for sign in _SHUT_OUT):
                    return False
                else:
                    log.error("Telegram refused a message to chat %s: %s", letter.chat, error)
                    return True
            except Exception as error:
                picture_tries = picture_tries - 1 if isinstance(error, TelegramError) else 0
                if letter.picture and picture_tries <= 0:
                    log.warning("A picture failed, so its text goes alone (%s)", describe(error))
                    letter = replace(letter, picture=None)
                complain("A message could not be sent", error)
                await self._desk.clock.sleep(next(waits))
            else:
                if not await self._live.follow_up(letter, message_id, is_new=not editing):
                    return True
                letter, editing = replace(letter, must_be_seen=False, retires=""), None
            await self._pacing.wait_for_turn(letter.chat, is_edit=editing is not None)

    async def _attempt(self, letter: Letter, editing: int | None) -> int:
        slots = self._slots_for_timers if letter.by_timer else self._slots
        # Edits skip the line: a player is watching that message, and there are few of them.
        async with nullcontext() if editing else slots:
            await self._tenure.holds()
            if editing:
                await self._courier.edit(letter, editing)
                return editing
            if letter.picture:
                return await self._courier.send_picture(letter)
            return await self._courier.send(letter)

    def _hold_back(self, chat: int, error: RetryAfter) -> None:
        self._desk.metrics.flood_waits.inc()
        self._pacing.hold_back(chat, seconds_asked(error))


def _readable(entries: list[Entry]) -> list[Letter]:
    try:
        return [_decode_letter(entry.content) for entry in entries]
    except ValueError:
        return []


async def _turned_away(work: Work, letter: Letter) -> None:
    with _despite_damage(work):
        if letter.chat > 0:
            await people.lose_touch(work, letter.chat)
        elif letter.game:
            await groups.redirect(work, letter)


async def _migrate(work: Work, old_id: int, new_id: int) -> None:
    with _despite_damage(work):
        await groups.migrate(work, old_id, new_id)


@contextmanager
def _despite_damage(work: Work) -> Iterator[None]:
    """Damaged data must not keep a chat's letters waiting for ever."""
    try:
        yield
    except UnreadableData as error:
        log.error("%s", error)
        work.store.discard()
