"""Handling the inbox: each update or computer turn, exactly once."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from functools import partial

import msgspec
from redis.exceptions import RedisError
from telegram import Update

from tgbot.conversations.dispatch import dispatch
from tgbot.conversations.visit import Answer, Visit
from tgbot.play import stuck_computers
from tgbot.play.moves import move_computer
from tgbot.rules.refusal import Reason
from tgbot.runtime.answers import Answers
from tgbot.runtime.desk import Desk
from tgbot.runtime.logs import describe
from tgbot.runtime.retries import complain, despite_conflicts, patiently, trouble_with_redis
from tgbot.runtime.sender import Sender
from tgbot.runtime.throttle import Throttle
from tgbot.screens.language import DEFAULT_LANGUAGE, language
from tgbot.screens.pages import MAX_WAITING_REPLIES
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Action
from tgbot.store import tallies
from tgbot.store.daily import Ranking
from tgbot.store.database import FORMAT, NewerData, UnreadableData
from tgbot.store.documents import Sitting
from tgbot.store.queues import INBOX, Entry, Job, Queue
from tgbot.store.tournaments import Contest

TRIES = 3
ROOM_FOR_WARNINGS = 5
LINGER_SECONDS = 0.03
"""On a busy bot, steps that have been shown wait so long to share one synced write."""
_ONCE_A_TURN = (Action.ASK_CONFIRMED, Action.GUESS_CONFIRMED, Action.RESIGN_CONFIRMED)
_MOVES = (*_ONCE_A_TURN, Action.CANCEL_CONFIRMED, Action.CANCEL_REFUSED)

log = logging.getLogger(__name__)
_decode_job = msgspec.json.Decoder(Job).decode


class Worker:
    """The inbox's consumer. An entry leaves the queue in the same commit as its effects.

    It waits out Redis. After `TRIES` other failures it drops the entry, with an apology if
    that can be made.
    """

    def __init__(self, desk: Desk, sender: Sender, answers: Answers) -> None:
        self._desk = desk
        self._sender = sender
        self._answers = answers
        self._throttle = Throttle(desk.clock, enabled=desk.settings.flood_control)
        self._under_way: dict[str, deque[Entry]] = {}
        self.inbox = Queue(desk.database, INBOX)

    async def handle(self, lane: deque[Entry]) -> int:
        entry = lane[0]
        if entry.format > FORMAT:  # A newer process has started: it must find the entry there.
            raise NewerData(entry.stream, entry.format)
        self._under_way[entry.lane] = lane
        try:
            outcome = await self._try_a_few_times(entry)
        finally:
            del self._under_way[entry.lane]
        metrics = self._desk.metrics
        metrics.updates.labels(outcome).inc()
        metrics.latency.observe(max(self._desk.clock.now() - entry.at, 0))
        return 1

    def note_arrival(self, entry: Entry) -> None:
        """It must not wait while the step before it lingers."""
        if entry.lane in self._under_way:
            self.inbox.hurry()

    async def _try_a_few_times(self, entry: Entry) -> str:
        update, failures = None, 0
        while True:
            try:
                job = _decode_job(entry.content)
                if job.update is None:
                    await self._desk.transact(
                        partial(move_computer, game_id=job.computer_in), entry
                    )
                    return "computer"
                if update is None:
                    update = self._desk.api.read_update(job.update)
                    if not await self._throttle.admits(update, entry.at):
                        await patiently(partial(self.inbox.finish, entry))
                        self._answer(update, Answer(language(DEFAULT_LANGUAGE)("notice.slow_down")))
                        return "throttled"
                await despite_conflicts(partial(self._serve, update, entry))
            except RedisError as error:
                complain(trouble_with_redis(error), error)
                await asyncio.sleep(0.2)
                # The commit may have gone through, with only its reply lost.
                if await patiently(partial(self.inbox.holds, entry)):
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
                await self._set_aside(update, entry, error)
                return "set_aside"
            return "handled"

    async def _serve(self, update: Update, entry: Entry) -> None:
        visit = Visit(self._desk.api.application, update, self._desk.new_work())
        await dispatch(visit)
        store = visit.work.store
        if _uses_the_groups_limit(visit) and not self._throttle.spares_a_group_message(update):
            store.discard()
            visit.answer = Answer(visit.own_t("notice.slow_down"))
        await self._bound_replies(visit)
        # If nothing changes the player need not wait for a write: after a crash it is done again.
        changes_nothing = store.is_empty
        if changes_nothing:
            self._answer(update, visit.answer)
        if visit.edit and not (changes_nothing and await self._edit_at_once(visit, visit.edit)):
            visit.replace(visit.edit)
            store.divert_edits(visit.chat.id)
        if store.is_empty:
            may_linger = len(self._under_way) > 1 and len(self._under_way[entry.lane]) == 1
            linger = LINGER_SECONDS if may_linger else 0
            await self.inbox.finish(entry, notes=store.notes, linger=linger)
        else:
            await store.commit(entry)
        if not changes_nothing:
            self._answer(update, visit.answer)

    async def _bound_replies(self, visit: Visit) -> None:
        """Refuse a request whose chat has its fill of replies waiting. A move is never refused."""
        store = visit.work.store
        # In private, games and lobbies could be begun and dropped without end.
        is_move = visit.tap is not None and visit.tap.action in _MOVES
        is_play = store.changes(Sitting, Contest, Ranking) and (is_move or not visit.private)
        if is_play or not (visit.is_request and (store.replies or visit.edit)):
            return
        waiting = await store.waiting(tallies.replies(visit.lane))
        if waiting >= MAX_WAITING_REPLIES:
            store.discard()
            visit.answer, visit.edit = Answer(), None
            has_room = waiting < MAX_WAITING_REPLIES + ROOM_FOR_WARNINGS
            if visit.tap or (has_room and self._throttle.may_warn(visit.lane)):
                visit.refuse(Reason.TOO_MANY_REPLIES)

    async def _edit_at_once(self, visit: Visit, edit: Screen) -> bool:
        if await visit.work.store.edits_are_diverted(visit.chat.id):
            return False
        tapped = visit.destination.in_place_of(visit.tapped_message_id)
        return await self._sender.edit_at_once(tapped.letter(edit))

    async def _set_aside(self, update: Update | None, entry: Entry, error: Exception) -> None:
        """Whatever else fails, the entry goes: while it waits, no deadline can fire."""
        try:
            if update:
                await self._apologise(update, entry, error)
            elif (job := _decode_job(entry.content)).update is None:
                put_off = partial(
                    stuck_computers.put_off, game_id=job.computer_in, earlier_failures=job.failures
                )
                await self._desk.transact(put_off, entry)
        except Exception as further:
            log.warning("Nobody could be told of entry %s (%s)", entry.id, describe(further))
            self._answer(update, Answer())
        await patiently(partial(self.inbox.finish, entry))

    async def _apologise(self, update: Update, entry: Entry, error: Exception) -> None:
        key = "notice.newer_data" if isinstance(error, NewerData) else "notice.apology"
        visit = Visit(self._desk.api.application, update, self._desk.new_work())
        # Only for the language, and this may be the very thing that fails.
        with suppress(Exception):
            await visit.load()
        visit.work.store.discard()
        visit.notify(key)
        await self._bound_replies(visit)
        await patiently(partial(visit.work.store.commit, entry))
        self._answer(update, Answer(visit.answer.text, show_alert=True))

    def _answer(self, update: Update | None, answer: Answer) -> None:
        if update and update.callback_query and not answer.is_deferred:
            self._answers.give(update.callback_query.id, answer)
        elif update and update.inline_query and answer.results is not None:
            self._answers.give(update.inline_query.id, answer)


def _uses_the_groups_limit(visit: Visit) -> bool:
    """A move is never held against its player, nor what only they see."""
    store, is_move = visit.work.store, visit.tap and visit.tap.action in _ONCE_A_TURN
    if visit.private or is_move or store.size == visit.unasked_changes:
        return False
    return not visit.ephemeral or store.replies > visit.unasked_replies
