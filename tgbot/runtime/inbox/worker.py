"""Handling the inbox: each update or computer turn, exactly once."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from functools import partial

import msgspec
from redis.exceptions import RedisError
from telegram import Update

from tgbot.chat.context import Answer, UpdateContext
from tgbot.games.service import stuck_computers
from tgbot.games.service.moves import move_computer
from tgbot.rules.plans import Slot
from tgbot.rules.refusal import Reason, Refusal
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.answers import Answers
from tgbot.runtime.inbox.dispatch import dispatch
from tgbot.runtime.inbox.throttle import Throttle
from tgbot.runtime.logs import describe
from tgbot.runtime.outbox.sender import Sender
from tgbot.runtime.retries import log_now_and_then, retry_conflicts, retry_redis, trouble_with_redis
from tgbot.store.database import FORMAT, NewerData, UnreadableData
from tgbot.store.queues import pending
from tgbot.store.queues.queue import INBOX, Entry, Job, Queue
from tgbot.ui.language import DEFAULT_LANGUAGE, language
from tgbot.ui.screen import Screen
from tgbot.ui.taps import Action

TRIES = 3
MAX_WAITING_REPLIES, ROOM_FOR_WARNINGS = 20, 5
_ONCE_A_TURN = (Action.ASK_CONFIRMED, Action.GUESS_CONFIRMED, Action.RESIGN_CONFIRMED)
_MOVES = (*_ONCE_A_TURN, Action.CANCEL_CONFIRMED, Action.CANCEL_REFUSED)

log = logging.getLogger(__name__)
_decode_job = msgspec.json.Decoder(Job).decode


class Worker:
    """The inbox's consumer. An entry leaves the queue in the same commit as its effects.

    Redis errors are retried without limit. After `TRIES` other failures the entry is dropped, with
    an apology to the user if possible.
    """

    def __init__(self, app: AppContext, sender: Sender, answers: Answers) -> None:
        self._app = app
        self._sender = sender
        self._answers = answers
        self._throttle = Throttle(app.clock, enabled=app.settings.flood_control)
        self._under_way: dict[str, deque[Entry]] = {}
        self.inbox = Queue(app.database, INBOX)

    async def handle(self, lane: deque[Entry]) -> int:
        entry = lane[0]
        if entry.format > FORMAT:  # Leave the entry for the newer process that wrote it.
            raise NewerData(entry.stream, entry.format)
        self._under_way[entry.lane] = lane
        try:
            outcome = await self._try_a_few_times(entry)
        finally:
            del self._under_way[entry.lane]
        metrics = self._app.metrics
        metrics.updates.labels(outcome).inc()
        metrics.latency.observe(max(self._app.clock.now() - entry.at, 0))
        return 1

    async def _try_a_few_times(self, entry: Entry) -> str:
        update, failures = None, 0
        while True:
            try:
                job = _decode_job(entry.content)
                if job.update is None:
                    await self._app.transact(partial(move_computer, game_id=job.computer_in), entry)
                    return "computer"
                if update is None:
                    update = self._app.api.read_update(job.update)
                    if not await self._throttle.admits(update, entry.at):
                        await retry_redis(partial(self.inbox.finish, entry))
                        self._answer(update, Answer(language(DEFAULT_LANGUAGE)("notice.slow_down")))
                        return "throttled"
                await retry_conflicts(partial(self._serve, update, entry))
            except RedisError as error:
                log_now_and_then(trouble_with_redis(error), error)
                await asyncio.sleep(0.2)
                # The commit may have gone through, with only its reply lost.
                if await retry_redis(partial(self.inbox.holds, entry)):
                    continue
                self._answer(update, Answer())
            except Exception as error:
                failures += 1
                if failures < TRIES and not isinstance(error, UnreadableData):
                    await asyncio.sleep(0.05)
                    continue
                log.exception(
                    "Set aside entry %s of %s after %d tries", entry.id, entry.stream, failures
                )
                self._app.alerts.report(Alert.KEEPS_FAILING, type(error).__name__)
                await self._drop(update, entry, error)
                return "set_aside"
            return "handled"

    async def _serve(self, update: Update, entry: Entry) -> None:
        context = UpdateContext(self._app.api.application, update, self._app.new_work())
        await dispatch(context)
        store = context.work.store
        if _uses_the_groups_limit(context) and not self._throttle.allows_group_message(update):
            store.discard()
            context.answer = Answer(context.own_t("notice.slow_down"))
        await self._bound_replies(context)
        # With no changes, answer before the write: after a crash the update is just handled again.
        changes_nothing = store.is_empty
        if changes_nothing:
            self._answer(update, context.answer)
        if context.edit and not (
            changes_nothing and await self._edit_at_once(context, context.edit)
        ):
            context.replace(context.edit)
            store.divert_edits(context.chat.id)
        if store.is_empty:
            may_linger = len(self._under_way) > 1 and len(self._under_way[entry.lane]) == 1
            await self.inbox.finish(entry, notes=store.notes, may_linger=may_linger)
        else:
            await store.commit(entry)
        if not changes_nothing:
            self._answer(update, context.answer)

    async def _bound_replies(self, context: UpdateContext) -> None:
        """Refuse a request if its chat has too many replies queued. A move is never refused."""
        store = context.work.store
        # In private only moves are exempt, as games and lobbies could be opened and dropped for
        # ever.
        tap = context.tap
        is_move = tap is not None and tap.action in _MOVES and tap.slot is Slot.NOW
        is_play = store.changes_play and (is_move or not context.private)
        if is_play or not (context.is_request and (store.replies or context.edit)):
            return
        waiting = await store.waiting(pending.replies(context.lane))
        if waiting >= MAX_WAITING_REPLIES:
            store.discard()
            context.answer, context.edit = Answer(), None
            has_room = waiting < MAX_WAITING_REPLIES + ROOM_FOR_WARNINGS
            if context.tap or (has_room and self._throttle.may_warn(context.lane)):
                context.refuse(Refusal(Reason.TOO_MANY_REPLIES, MAX_WAITING_REPLIES))

    async def _edit_at_once(self, context: UpdateContext, edit: Screen) -> bool:
        if await context.work.store.edits_are_diverted(context.chat.id):
            return False
        tapped = context.destination.in_place_of(context.tapped_message_id)
        return await self._sender.edit_at_once(tapped.post(edit))

    async def _drop(self, update: Update | None, entry: Entry, error: Exception) -> None:
        """Drop a failing entry, even if the apology fails: while it waits, no deadline can fire."""
        try:
            if update:
                await self._apologise(update, entry, error)
            elif (job := _decode_job(entry.content)).update is None:
                put_off = partial(
                    stuck_computers.put_off, game_id=job.computer_in, earlier_failures=job.failures
                )
                await self._app.transact(put_off, entry)
        except Exception as further:
            log.warning("Nobody could be told of entry %s (%s)", entry.id, describe(further))
            self._answer(update, Answer())
        await retry_redis(partial(self.inbox.finish, entry))

    async def _apologise(self, update: Update, entry: Entry, error: Exception) -> None:
        key = "notice.newer_data" if isinstance(error, NewerData) else "notice.apology"
        context = UpdateContext(self._app.api.application, update, self._app.new_work())
        # Loaded only for the user's language, and loading may be the very thing that fails.
        with suppress(Exception):
            await context.load()
        context.work.store.discard()
        context.notify(key)
        await self._bound_replies(context)
        await retry_redis(partial(context.work.store.commit, entry))
        self._answer(update, Answer(context.answer.text, show_alert=True))

    def _answer(self, update: Update | None, answer: Answer) -> None:
        if update and update.callback_query and not answer.is_deferred:
            self._answers.give(update.callback_query.id, answer)
        elif update and update.inline_query and answer.results is not None:
            self._answers.give(update.inline_query.id, answer)


def _uses_the_groups_limit(context: UpdateContext) -> bool:
    """Whether the update counts against its sender's share of the group's rate limit.

    Moves do not count, and nor do replies that only the sender sees.
    """
    store, is_move = context.work.store, context.tap and context.tap.action in _ONCE_A_TURN
    if context.private or is_move or store.size == context.changes_before_handler:
        return False
    return not context.ephemeral or store.replies > context.replies_before_handler
