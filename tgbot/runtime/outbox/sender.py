"""Handling the outbox: every message at least once, in order, whatever Telegram answers."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import islice

import msgspec
from msgspec.structs import replace
from telegram.error import RetryAfter, TelegramError

from tgbot.chat import removals
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import seconds_asked
from tgbot.runtime.lanes import Lanes
from tgbot.runtime.outbox import after_sending
from tgbot.runtime.outbox.delivery import Delivery, Outcome, Report
from tgbot.runtime.outbox.ephemeral import EphemeralMessages
from tgbot.runtime.outbox.inline_editor import InlineEditor
from tgbot.runtime.outbox.live_messages import LiveMessages
from tgbot.runtime.outbox.merging import bring_together, is_overtaken, merge
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.outbox.remover import Remover
from tgbot.runtime.pacing.scheduler import Pacing
from tgbot.runtime.pacing.slots import Ticket
from tgbot.runtime.retries import retry_redis
from tgbot.runtime.shard_leases import ShardLeases
from tgbot.store.database import NewerData, UnreadableData
from tgbot.store.queues.messages import (
    Deletion,
    EphemeralEdit,
    InlineEdit,
    OutboxMessage,
    Post,
    Rewrite,
)
from tgbot.store.queues.queue import OUTBOX, Entry, Priority, Queue

QUICK_EDIT_SECONDS = 5
LANE_TIMEOUT_SECONDS = 0.25
TRIES = 3

UseCase = Callable[[UnitOfWork], Awaitable[None]]

log = logging.getLogger(__name__)
_decode_message: Callable[[bytes], OutboxMessage] = msgspec.json.Decoder(OutboxMessage).decode


class Sender:
    """The outbox's consumer. A message leaves the queue only once it is sent or finally refused.

    So a crash in between sends it twice. A refusal is reported to `after_sending.refused`.
    A message on which the bot's own code fails `TRIES` times is dropped.
    """

    def __init__(self, app: AppContext, leases: ShardLeases) -> None:
        self._app = app
        self._client = MessageClient(app)
        self._pacing = Pacing(app)
        self._live = LiveMessages(app, self._client, self._pacing)
        self._delivery = Delivery(app, leases, self._client, self._pacing, self._live)
        self._remover = Remover(app, self._client, self._pacing)
        self._ephemeral = EphemeralMessages(app)
        self._inline = InlineEditor(app, self._client, self._pacing)
        self._tickets: dict[str, Ticket] = {}
        self.outbox = Queue(app.database, OUTBOX)
        self.lanes = Lanes(self.outbox, self._handle, leases.wait_until_valid, self._promote)
        self.last_sent = app.clock.now()

    def close(self) -> None:
        self._pacing.close()
        self._client.close()

    async def edit_at_once(self, message: Post) -> bool:
        """Try to show a wizard step directly, bypassing the outbox. False if it must be queued."""
        assert message.edits is not None
        if ticket := self._tickets.get(str(message.chat)):
            ticket.promote(Priority.REPLY)
        is_clear = await self.lanes.is_clear(str(message.chat), LANE_TIMEOUT_SECONDS)
        if message.retires or not is_clear or not await self._pacing.may_edit_now(message.chat):
            return False
        try:
            await self._client.edit(message, message.edits, QUICK_EDIT_SECONDS)
        except TelegramError as error:
            if isinstance(error, RetryAfter):
                self._pacing.hold_back(message.chat, seconds_asked(error))
            return False
        self._pacing.written(message.chat)
        await self._live.follow_up(message, message.edits, is_new=False)
        return True

    def _promote(self, entry: Entry) -> None:
        if ticket := self._tickets.get(entry.lane):
            ticket.promote(entry.priority)

    async def _handle(self, lane: deque[Entry]) -> int:
        entry = lane[0]
        ticket = self._tickets[entry.lane] = Ticket(max(each.priority for each in lane))
        try:
            return await self._try_a_few_times(lane, ticket)
        finally:
            del self._tickets[entry.lane]

    async def _try_a_few_times(self, lane: deque[Entry], ticket: Ticket) -> int:
        entry, failures = lane[0], 0
        while True:
            try:
                first = _decode_message(entry.content)
                count = await self._send_first(first, lane, ticket)
                break
            except NewerData:  # Leave the entry for the newer process that wrote it.
                raise
            except Exception as error:
                failures += 1
                if failures == TRIES:
                    log.exception("Dropped entry %s of %s", entry.id, entry.stream)
                    self._app.alerts.report(Alert.KEEPS_FAILING, type(error).__name__)
                    await self._finish("set_aside", entry)
                    return 1
                await asyncio.sleep(0.05)
        if isinstance(first, Post | Rewrite | Deletion):
            await self._live.catch_up(first.chat, ticket, lambda: len(lane) > count)
        return count

    async def _send_first(self, first: OutboxMessage, lane: deque[Entry], ticket: Ticket) -> int:
        """Returns how many entries have left the queue."""
        match first:
            case Post():
                return await self._write(first, lane, ticket)
            case Rewrite():
                await self._rewrite(first, lane[0], ticket)
            case Deletion():
                await self._delete(first, lane[0], ticket)
            case EphemeralEdit():
                await self._show_ephemeral(first, lane)
            case InlineEdit():
                outcome = await self._inline.edit(first, ticket, lambda: len(lane) > 1)
                await self._finish(outcome, lane[0])
        return 1

    async def _show_ephemeral(self, edit: EphemeralEdit, lane: deque[Entry]) -> None:
        def is_superseded() -> bool:
            """A later reply supersedes any edit; an automatic update, only a matching update."""
            later = (each for each in _messages_behind(lane) if isinstance(each, EphemeralEdit))
            return any(each.ephemeral.only_over in ("", edit.ephemeral.only_over) for each in later)

        if await self._ephemeral.show(edit, edit.ephemeral, lane[0].at, is_superseded):
            await self._finish("sent", lane[0])
        else:
            await self._conclude(lane[0], partial(after_sending.send_in_private, edit=edit))

    async def _delete(self, deletion: Deletion, entry: Entry, ticket: Ticket) -> None:
        again = partial(removals.try_again_later, earlier_failures=deletion.removes.failures)
        if left := await self._remover.remove(deletion, ticket):
            await self._conclude(entry, partial(again, chat=deletion.chat, message_id=left))
        else:
            await self._conclude(entry)

    async def _rewrite(self, rewrite: Rewrite, entry: Entry, ticket: Ticket) -> None:
        message_ids = await self._live.rewrite(rewrite, ticket)
        to_delete = message_ids if rewrite.lifetime else []
        rewritten = partial(after_sending.rewritten, rewrite=rewrite)
        await self._conclude(entry, *(partial(rewritten, message_id=each) for each in to_delete))

    async def _write(self, first: Post, lane: deque[Entry], ticket: Ticket) -> int:
        editing = await self._client.message_to_edit(first)
        if editing:
            await self._pacing.wait_for_chat(first.chat, unhurried=first.unhurried)
            if is_overtaken(first, _messages_behind(lane)):
                if not first.brief:
                    await self._finish("replaced", lane[0])
                    return 1
                # An edit that tells of a move is merged, not dropped: if the group then refuses
                # the board, the players must get that move.
                if bring_together(lane, first, _messages_behind(lane)):
                    return 0
        await self._pacing.wait_for_turn(
            first.chat, is_edit=editing is not None, unhurried=first.unhurried, ticket=ticket
        )
        # Merge after the wait, to include the messages that were queued meanwhile.
        message, merged = merge(first, _messages_behind(lane))
        editing = None if message.repost else editing
        report = await self._delivery.deliver(message, editing, ticket)
        if (outcome := report.outcome) is Outcome.HELD_BACK:
            return 0
        done, count = list(zip(merged, lane, strict=False)), len(merged)
        if outcome is Outcome.SENT:
            was_edited = report.message_id == editing and report.chat == message.chat
            may_linger = was_edited and len(self._tickets) > 1 and len(lane) == count
            await self._note_arrival(done, message, report, was_edited, may_linger)
            return count
        shown = message.edits or await self._client.card_of(message)
        refused = partial(
            after_sending.refused, is_shut_out=outcome is Outcome.SHUT_OUT, is_update=bool(shown)
        )
        for each, entry in done:
            await self._conclude(entry, partial(refused, message=each))
        self._app.metrics.messages.labels("undeliverable").inc(count)
        return count

    async def _note_arrival(
        self,
        done: list[tuple[Post, Entry]],
        sent: Post,
        report: Report,
        was_edited: bool,
        may_linger: bool,
    ) -> None:
        """Only the dequeue of an edit may linger: repeating that after a crash shows nothing."""
        self.last_sent = now = self._app.clock.now()
        self._app.metrics.messages.labels("sent").inc(len(done))
        sent, message_id = replace(sent, chat=report.chat), report.message_id
        earlier = None
        if sent.chat < 0 and sent.card:
            earlier = message_id if was_edited else await self._client.card_of(sent)
        follows: defaultdict[Entry, list[UseCase]] = defaultdict(list)
        if after_sending.needs_posted(sent, message_id, earlier):
            posted = partial(
                after_sending.posted, message=sent, message_id=message_id, earlier=earlier
            )
            follows[done[0][1]].append(posted)
        for message, entry in done:
            if after_sending.needs_arrived(message, entry, now):
                follows[entry].append(
                    partial(after_sending.arrived, message=message, message_id=message_id)
                )
        for entry, use_cases in follows.items():
            await self._conclude(entry, *use_cases)
        if plain := [entry for _, entry in done if entry not in follows]:
            await retry_redis(partial(self.outbox.finish, *plain, may_linger=may_linger))

    async def _conclude(self, entry: Entry, *use_cases: UseCase) -> None:
        """Dequeue an entry in one commit with its use cases. If they fail, dequeue it anyway."""

        async def one_by_one(work: UnitOfWork) -> None:
            for use_case in use_cases:
                await use_case(work)

        try:
            if use_cases:
                return await self._app.transact(one_by_one, entry)
        except Exception:
            log.exception("What follows from entry %s of %s failed", entry.id, entry.stream)
        return await retry_redis(partial(self.outbox.finish, entry))

    async def _finish(self, outcome: str, entry: Entry) -> None:
        await retry_redis(partial(self.outbox.finish, entry))
        self._app.metrics.messages.labels(outcome).inc()


def _messages_behind(lane: deque[Entry]) -> Iterator[OutboxMessage]:
    """The messages after the lane's first, up to the first one that cannot be decoded."""
    try:
        for entry in islice(lane, 1, None):
            yield _decode_message(entry.content)
    except (ValueError, UnreadableData):
        return
