"""Handling the outbox: every letter at least once, in order, whatever Telegram answers."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import islice

import msgspec
from msgspec.structs import replace
from telegram.error import RetryAfter, TelegramError

from tgbot.play import removals
from tgbot.play.work import Work
from tgbot.runtime import aftermath
from tgbot.runtime.bot_api import seconds_asked
from tgbot.runtime.courier import Courier
from tgbot.runtime.delivery import Delivery, Outcome, Report
from tgbot.runtime.desk import Desk
from tgbot.runtime.ephemeral import EphemeralMessages
from tgbot.runtime.inline_cards import InlineCards
from tgbot.runtime.lanes import Lanes
from tgbot.runtime.line import Ticket
from tgbot.runtime.live_messages import LiveMessages
from tgbot.runtime.merging import LOOK_AHEAD, is_overtaken, merge
from tgbot.runtime.pacing import Pacing
from tgbot.runtime.remover import Remover
from tgbot.runtime.retries import patiently
from tgbot.runtime.tenure import Tenure
from tgbot.store.database import NewerData, UnreadableData
from tgbot.store.queues import OUTBOX, Cause, Entry, Ephemeral, Letter, Queue, Removal

QUICK_EDIT_SECONDS = 5
LANE_PATIENCE_SECONDS = 0.25
TRIES = 3

UseCase = Callable[[Work], Awaitable[None]]

log = logging.getLogger(__name__)
_decode_letter = msgspec.json.Decoder(Letter).decode


class Sender:
    """The outbox's consumer. A letter leaves the queue only once it is sent or refused for good.

    So a crash in between sends it twice. A chat that refuses it is reported to the use cases.
    A letter that the bot's own code fails on `TRIES` times is dropped.
    """

    def __init__(self, desk: Desk, tenure: Tenure) -> None:
        self._desk = desk
        self._courier = Courier(desk)
        self._pacing = Pacing(desk)
        self._live = LiveMessages(desk, self._courier, self._pacing)
        self._delivery = Delivery(desk, tenure, self._courier, self._pacing, self._live)
        self._remover = Remover(desk, self._courier, self._pacing)
        self._ephemeral = EphemeralMessages(desk)
        self._inline = InlineCards(desk, self._courier, self._pacing)
        self._tickets: dict[str, Ticket] = {}
        self.outbox = Queue(desk.database, OUTBOX)
        self.lanes = Lanes(self.outbox, self._handle, tenure.holds, self._promote)
        self.last_sent = desk.clock.now()

    def close(self) -> None:
        self._pacing.close()
        self._courier.close()

    async def edit_at_once(self, letter: Letter) -> bool:
        """Try a wizard step without the outbox. False if it must wait its turn there after all."""
        assert letter.edits is not None
        if ticket := self._tickets.get(str(letter.chat)):
            ticket.promote(Cause.REPLY)
        is_clear = await self.lanes.is_clear(str(letter.chat), LANE_PATIENCE_SECONDS)
        if letter.retires or not is_clear or not await self._pacing.may_edit_now(letter.chat):
            return False
        try:
            await self._courier.edit(letter, letter.edits, QUICK_EDIT_SECONDS)
        except TelegramError as error:
            if isinstance(error, RetryAfter):
                self._pacing.hold_back(letter.chat, seconds_asked(error))
            return False
        self._pacing.written(letter.chat)
        await self._live.follow_up(letter, letter.edits, is_new=False)
        return True

    def _promote(self, entry: Entry) -> None:
        if ticket := self._tickets.get(entry.lane):
            ticket.promote(entry.cause)

    async def _handle(self, lane: deque[Entry]) -> int:
        entry = lane[0]
        ticket = self._tickets[entry.lane] = Ticket(max(each.cause for each in lane))
        try:
            return await self._try_a_few_times(lane, ticket)
        finally:
            del self._tickets[entry.lane]

    async def _try_a_few_times(self, lane: deque[Entry], ticket: Ticket) -> int:
        entry, failures = lane[0], 0
        while True:
            try:
                first = _decode_letter(entry.content)
                count = await self._send_first(first, lane, ticket)
                break
            except NewerData:  # A newer process has started: it must find the entry there.
                raise
            except Exception:
                failures += 1
                if failures == TRIES:
                    log.exception("Dropped entry %s of %s", entry.id, entry.stream)
                    await self._finish("set_aside", entry)
                    return 1
                await asyncio.sleep(0.05)
        if not first.ephemeral:
            await self._live.catch_up(first.chat, ticket, lambda: len(lane) > count)
        return count

    async def _send_first(self, first: Letter, lane: deque[Entry], ticket: Ticket) -> int:
        """Returns how many entries have left the queue."""
        if first.ephemeral:
            await self._show_ephemeral(first, first.ephemeral, lane)
        elif first.inline:
            await self._finish(
                await self._inline.edit(first, ticket, lambda: len(lane) > 1), lane[0]
            )
        elif first.removes:
            await self._remove(first, first.removes, lane[0], ticket)
        elif first.rewrites:
            await self._rewrite(first, lane[0], ticket)
        else:
            return await self._write(first, lane, ticket)
        return 1

    async def _show_ephemeral(self, letter: Letter, place: Ephemeral, lane: deque[Entry]) -> None:
        def is_overtaken() -> bool:
            """What nobody asked for overtakes only its like, for the same game."""
            later = (each.ephemeral for each in _letters_behind(lane))
            return any(each and each.only_over in ("", place.only_over) for each in later)

        if await self._ephemeral.show(letter, place, lane[0].at, is_overtaken):
            await self._finish("sent", lane[0])
        else:
            await self._conclude(lane[0], partial(aftermath.send_in_private, letter=letter))

    async def _remove(self, letter: Letter, removal: Removal, entry: Entry, ticket: Ticket) -> None:
        again = partial(removals.try_again_later, earlier_failures=removal.failures)
        if left := await self._remover.remove(letter, removal, ticket):
            await self._conclude(entry, partial(again, chat=letter.chat, message_id=left))
        else:
            await self._conclude(entry)

    async def _rewrite(self, letter: Letter, entry: Entry, ticket: Ticket) -> None:
        rewritten = await self._live.rewrite(letter, ticket)
        passing = rewritten if letter.lifetime else []
        posted = (partial(aftermath.posted, letter=letter, message_id=each) for each in passing)
        await self._conclude(entry, *posted)

    async def _write(self, first: Letter, lane: deque[Entry], ticket: Ticket) -> int:
        editing = await self._courier.message_to_edit(first)
        if editing:
            await self._pacing.wait_for_chat(first.chat, unhurried=first.unhurried)
            if is_overtaken(first, _letters_behind(lane)):
                await self._finish("replaced", lane[0])
                return 1
        await self._pacing.wait_for_turn(
            first.chat, is_edit=editing is not None, unhurried=first.unhurried, ticket=ticket
        )
        # Merged after the wait, so that whatever has piled up meanwhile goes along.
        letters = [first, *islice(_letters_behind(lane), LOOK_AHEAD - 1)]
        letter, count = merge(letters)
        editing = None if letter.repost else editing
        report = await self._delivery.deliver(letter, editing, ticket)
        if (outcome := report.outcome) is Outcome.HELD_BACK:
            return 0
        done = list(zip(letters[:count], lane, strict=False))
        if outcome is Outcome.SENT:
            await self._note_arrival(done, letter, report)
            return count
        shown = letter.edits or await self._courier.card_of(letter)
        turned_away = partial(
            aftermath.turned_away, is_shut_out=outcome is Outcome.SHUT_OUT, is_update=bool(shown)
        )
        for each, entry in done:
            await self._conclude(entry, partial(turned_away, letter=each))
        self._desk.metrics.letters.labels("undeliverable").inc(count)
        return count

    async def _note_arrival(
        self, done: list[tuple[Letter, Entry]], sent: Letter, report: Report
    ) -> None:
        self.last_sent = now = self._desk.clock.now()
        self._desk.metrics.letters.labels("sent").inc(len(done))
        sent, message_id = replace(sent, chat=report.chat), report.message_id
        earlier = await self._courier.card_of(sent) if sent.chat < 0 else None
        follows: defaultdict[Entry, list[UseCase]] = defaultdict(list)
        if aftermath.is_worth_noting(sent, message_id, earlier):
            posted = partial(aftermath.posted, letter=sent, message_id=message_id, earlier=earlier)
            follows[done[0][1]].append(posted)
        for letter, entry in done:
            if aftermath.matters(letter, entry, now):
                follows[entry].append(
                    partial(aftermath.arrived, letter=letter, message_id=message_id)
                )
        for entry, use_cases in follows.items():
            await self._conclude(entry, *use_cases)
        if plain := [entry for _, entry in done if entry not in follows]:
            await patiently(partial(self.outbox.finish, *plain))

    async def _conclude(self, entry: Entry, *use_cases: UseCase) -> None:
        """Take it off in one commit with what follows. Even if that fails, it is not resent."""

        async def one_by_one(work: Work) -> None:
            for use_case in use_cases:
                await use_case(work)

        try:
            if use_cases:
                return await self._desk.transact(one_by_one, entry)
        except Exception:
            log.exception("What follows from entry %s of %s failed", entry.id, entry.stream)
        return await patiently(partial(self.outbox.finish, entry))

    async def _finish(self, outcome: str, entry: Entry) -> None:
        await patiently(partial(self.outbox.finish, entry))
        self._desk.metrics.letters.labels(outcome).inc()


def _letters_behind(lane: deque[Entry]) -> Iterator[Letter]:
    """As far as they can be read."""
    try:
        for entry in islice(lane, 1, None):
            yield _decode_letter(entry.content)
    except (ValueError, UnreadableData):
        return
