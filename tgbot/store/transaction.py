"""Transactions: documents, timers and messages are written, and the entry dequeued, atomically."""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeVar

import msgspec

from tgbot.rules.outages import Outages
from tgbot.store import indexes
from tgbot.store.bot_pause import PAUSE_ID, BotPause
from tgbot.store.database import FORMAT, Database, NewerData, UnreadableData
from tgbot.store.documents import GAME_LIFETIME, Document
from tgbot.store.health import Health, health_of
from tgbot.store.indexes import Histogram, Index
from tgbot.store.keys import DAMAGED, OUTAGES
from tgbot.store.leaderboards import Leaderboards
from tgbot.store.notes import Note
from tgbot.store.pipelining import Argument
from tgbot.store.queues import pending
from tgbot.store.queues.messages import EphemeralEdit, InlineEdit, OutboxMessage, Post, Rewrite
from tgbot.store.queues.pending import PendingCount
from tgbot.store.queues.queue import INBOX, NOTE_SECONDS, OUTBOX, Entry, Job, Priority, stream_for
from tgbot.store.queues.sent import Panel, SenderCache, card_key, owed_key, read_owed
from tgbot.store.search import Place, Wanted, search
from tgbot.store.timers import GAME, GAME_CLOCKS, Timer

D = TypeVar("D", bound=Document)
DIVERSION_SECONDS = 60
_LOST, _PAUSE = "lost", BotPause.key_of(PAUSE_ID)

log = logging.getLogger(__name__)


class Conflict(Exception):
    """Another transaction changed something that this one changes. Retry from the start."""


class NeverRead(Conflict):
    """A stored document was put or deleted without being read. Retrying will not help."""


class Transaction:
    """A unit of work with optimistic locking: reads go to Redis, writes wait for `commit`.

    - A key is read once. `get` returns the same object each time, or whatever was `put` since.
      Changes to it are saved only if it is `put`.
    - `commit` writes everything or nothing. It raises `Conflict` if a document that is put or
      deleted, or a timer that was taken, has changed since it was read. Documents that were only
      read are not checked.
    - A damaged document is set aside at once, even without a commit, and counts as missing.
      One from a newer version raises `NewerData`.
    - Only a new document may be put unread. Otherwise `commit` raises `NeverRead`.
    - Methods may be called in any order, except that `lost` needs a read first. After a commit
      the transaction holds no changes, and can be used again.
    """

    def __init__(self, database: Database, now: float) -> None:
        self._database = database
        self.now = now
        self.by_timer = False
        self.in_bulk = False
        """Set `by_timer` or `in_bulk` to lower the priority of the messages sent afterwards."""
        self.replies = 0
        """How many of the queued messages are for the lane given to `reply_in`."""
        self.boards = Leaderboards(database)
        self._asked_in: tuple[int, int | None] | None = None
        self._read: dict[str, bytes | None] = {}
        self._documents: dict[str, Document | None] = {}
        self._changed: dict[str, Document | None] = {}
        self._unread: set[str] = set()
        self._timers: dict[Timer, float | None] = {}
        self._taken: dict[Timer, float] = {}
        self._commands: list[tuple[Argument, ...]] = []
        self._notes: dict[str, str] = {}
        self._queues: set[str] = set()

    @property
    def lost(self) -> int:
        """The total seconds of all outages so far. Available once anything has been read."""
        if _LOST not in self._read:
            raise RuntimeError("`lost` is known only after a `get` or a `prefetch`")
        return int(self._read[_LOST] or 0)

    @property
    def pause(self) -> BotPause | None:
        """The owner's pause of every clock, if any. Like `lost`, it comes with the first read."""
        pause = self._documents.get(_PAUSE)
        return pause if isinstance(pause, BotPause) else None

    @property
    def pause_in_force(self) -> BotPause | None:
        """Like `pause`, but None from the moment of /resume."""
        return self.pause if self.pause and not self.pause.ended_at else None

    @property
    def is_empty(self) -> bool:
        """Whether there are no changes. Notes do not count, since no game depends on them."""
        return not self.size

    @property
    def size(self) -> int:
        """A rough count of the changes so far, not counting notes."""
        return len(self._changed) + len(self._timers) + len(self._commands) + len(self.boards)

    @property
    def changes_play(self) -> bool:
        return any(each and each.is_part_of_play for each in self._changed.values())

    @property
    def notes(self) -> Mapping[str, str]:
        """The changed notes by key, for a caller that has nothing else to commit."""
        return self._notes

    def unread_among(self, keys: Iterable[str]) -> tuple[str, ...]:
        """The keys that `prefetch` would read."""
        return tuple([key for key in (_LOST, _PAUSE, *keys) if key not in self._read])

    async def prefetch(self, keys: Iterable[str]) -> None:
        """Read several documents in one round trip, ahead of `get`."""
        if wanted := self.unread_among(keys):
            self._read.update(zip(wanted, await self._database.strings(*wanted), strict=True))
        if _PAUSE not in self._documents:
            self._documents[_PAUSE] = await self._decoded(BotPause, _PAUSE)

    async def get(self, kind: type[D], document_id: int | str) -> D | None:
        key = kind.key_of(document_id)
        if key not in self._documents:
            if key not in self._read or _PAUSE not in self._documents:
                await self.prefetch([key])
            self._documents[key] = await self._decoded(kind, key)
        document = self._documents[key]
        assert document is None or isinstance(document, kind)
        return document

    async def _decoded(self, kind: type[D], key: str) -> D | None:
        if (stored := self._read[key]) is None:
            return None
        try:
            if (document := kind.decode(key, stored)).key == key:
                return document
        except NewerData:
            raise
        except UnreadableData:
            pass
        await self._database.set_aside(key, stored)
        self._read[key] = None
        return None

    async def was_set_aside(self, key: str) -> bool:
        return bool(await self._database.pipelined("EXISTS", self._database.prefix + DAMAGED + key))

    async def get_readable(self, kind: type[D], ids: Iterable[int | str]) -> list[D]:
        """Get several documents, skipping missing ones and any written by a newer version."""
        ids = list(ids)
        await self.prefetch(map(kind.key_of, ids))
        found = []
        for document_id in ids:
            try:
                if document := await self.get(kind, document_id):
                    found.append(document)
            except UnreadableData as error:
                log.error("%s", error)
        return found

    def put(self, document: Document) -> None:
        self._change(document.key, document)

    def delete(self, document: Document) -> None:
        self._change(document.key, None)

    def _change(self, key: str, document: Document | None) -> None:
        if key not in self._read:
            self._unread.add(key)  # Reading it later does not prevent `NeverRead`.
        self._documents[key] = self._changed[key] = document

    def count_as_lobby(self, game_id: str) -> None:
        """Mark a deadline as a lobby's, so that it is not counted as a running game."""
        self._commands.append(("SADD", "lobbies", game_id))

    def reply_in(self, lane: int, private_topic: int | None = None) -> None:
        """Treat later messages in this lane as replies, and send them to `private_topic`."""
        self._asked_in = lane, private_topic

    def send(self, lane: int, message: OutboxMessage) -> None:
        if isinstance(message, EphemeralEdit):
            # A lane of its own, since a tap allows an ephemeral message for a few seconds only.
            own_lane = f"{message.ephemeral.group}/{message.chat}"
            self._append(OUTBOX, own_lane, message, "cause", int(Priority.REPLY))
            return
        priority = (
            Priority.BULK if self.in_bulk else Priority.TIMER if self.by_timer else Priority.NEWS
        )
        if isinstance(message, InlineEdit):
            self._append(OUTBOX, f"inline/{message.game}", message, "cause", int(priority))
            return
        counters = _counters_of(message, lane) if isinstance(message, Post) else []
        if self._asked_in and lane == self._asked_in[0]:
            priority = Priority.REPLY
            self.replies += 1
            counters.append(pending.replies(lane))
            if isinstance(message, Post) and (topic := self._asked_in[1]):
                message = msgspec.structs.replace(message, thread=topic)
        for key, lifetime in counters:
            self._commands += ("INCR", key), ("EXPIRE", key, lifetime)
        keys = " ".join(counter.key for counter in counters)
        self._append(OUTBOX, str(lane), message, "cause", int(priority), "tallies", keys)

    def remember_card(self, chat: int, name: str, message_id: int, seconds: int) -> None:
        self._commands.append(("SET", card_key(chat, name), message_id, "EX", seconds))

    async def owed_to(self, chat: int) -> dict[int, Rewrite]:
        """The edits that a locked group refused, saved for a retry, by message id."""
        stored = await self._database.pipelined("HGETALL", self._database.prefix + owed_key(chat))
        return read_owed(stored.items())

    def drop_owed(self, chat: int, message_id: int) -> None:
        self._commands.append(("HDEL", owed_key(chat), message_id))

    async def waiting(self, counter: PendingCount) -> int:
        """The counter's committed value, without this transaction's messages."""
        await self.prefetch([counter.key])
        return int(self._read[counter.key] or 0)

    @staticmethod
    def diversion_key(chat: int) -> str:
        return f"diverted:{chat}"

    def divert_edits(self, chat: int) -> None:
        """Route a chat's edits through the outbox for a while, so none overtakes a queued one."""
        self._commands.append(("SET", self.diversion_key(chat), 1, "EX", DIVERSION_SECONDS))

    async def edits_are_diverted(self, chat: int) -> bool:
        await self.prefetch([self.diversion_key(chat)])
        return self._read[self.diversion_key(chat)] is not None

    async def outages_since(self, moment: float) -> Outages:
        words = self._database.prefix + OUTAGES, moment, "+inf", "WITHSCORES"
        found = await self._database.pipelined("ZRANGEBYSCORE", *words)
        pairs = zip(found[::2], found[1::2], strict=True)
        spans = [(int(start), float(end)) for start, end in pairs if start.isdigit()]
        if pause := self.pause_in_force:
            spans.append((pause.since, self.now))
        return Outages(tuple(spans))

    def alias_of(self, user_id: int) -> str:
        """A hash of the id, for records that must outlast /forgetme."""
        return self._database.alias_of(user_id)

    async def note_of(self, note: Note, user_id: int) -> str:
        """The note's committed text, ignoring `keep_note` in this transaction."""
        return (await self.text_of(note.key(user_id)) or b"").decode()

    def keep_note(self, note: Note, user_id: int, text: str) -> None:
        """Set a note, or delete it if the text is empty."""
        key = note.key(user_id)
        if key in self._read and text == (self._read[key] or b"").decode():
            self._notes.pop(key, None)
        else:
            self._notes[key] = text

    async def panel_of(self, chat: int, user_id: int) -> Panel | None:
        return await SenderCache(self._database).panel(chat, user_id)

    def wake_computer(self, game_id: str, failures: int = 0) -> None:
        self._append(INBOX, game_id, Job(computer_in=game_id, failures=failures))

    def set_timer(self, timer: Timer, moment: float) -> None:
        self._timers[timer] = moment

    def clear_timer(self, timer: Timer) -> None:
        self._timers[timer] = None

    async def is_set(self, timer: Timer) -> bool:
        """Whether the timer is set in Redis, ignoring this transaction's changes."""
        key, member = timer.place
        return (
            await self._database.pipelined("ZSCORE", self._database.prefix + key, member)
            is not None
        )

    async def counts_as_lobby(self, game_id: str) -> bool:
        return bool(
            await self._database.pipelined("SISMEMBER", self._database.prefix + "lobbies", game_id)
        )

    async def take_timer(self, timer: Timer) -> float | None:
        """Clear a due wall-clock timer, and return its due time. Of two takers, one conflicts."""
        key, member = timer.place
        moment = await self._database.command("ZSCORE", self._database.prefix + key, member)
        if moment is None or float(moment) > self.now:
            return None
        self._taken[timer] = float(moment)
        self.clear_timer(timer)
        return self._taken[timer]

    def schedule(self, game_id: str, moment: float) -> None:
        self.set_timer(Timer(GAME, game_id), moment)

    def unschedule(self, game_id: str) -> None:
        self.clear_timer(Timer(GAME, game_id))
        self._commands.append(("SREM", "lobbies", game_id))

    def add_to(self, index: Index, member: str) -> None:
        self._commands += (
            ("ZADD", index.key, int(self.now), member),
            ("ZREMRANGEBYSCORE", index.key, "-inf", int(self.now) - index.lifetime),
            ("EXPIRE", index.key, index.lifetime),
        )

    def remove_from(self, index: Index, member: str) -> None:
        self._commands.append(("ZREM", index.key, member))

    async def latest_in(self, index: Index, most: int) -> list[str]:
        """The index's committed members, newest first. A `most` of 0 means all."""
        key = self._database.prefix + index.key
        members = await self._database.command("ZREVRANGE", key, 0, most - 1)
        return [member.decode(errors="replace") for member in members]

    def count(self, histogram: Histogram, name: int | str, by: int = 1) -> None:
        self._commands += (
            ("HINCRBY", histogram.key, name, by),
            ("EXPIRE", histogram.key, histogram.lifetime),
        )

    async def counts(self, histogram: Histogram) -> Counter[str]:
        """The histogram's counts, including those added in this transaction."""
        stored = await self._database.numbers(histogram.key)
        counts = Counter({name.decode(errors="replace"): int(n) for name, n in stored.items()})
        for *_, name, by in (w for w in self._commands if w[:2] == ("HINCRBY", histogram.key)):
            counts[str(name)] += int(by)
        return counts

    async def health(self) -> Health:
        return await health_of(self._database)

    async def games_after(self, cursor: int, about: int) -> tuple[list[str], int | None]:
        """The next few games and lobbies that have a deadline, and the next cursor if any."""
        key = self._database.prefix + GAME_CLOCKS
        onward, found = await self._database.pipelined("ZSCAN", key, cursor, "COUNT", about)
        return [each.decode(errors="replace") for each, _ in found], int(onward) or None

    def note_outage(self, start: int, end: int) -> None:
        self._commands += ("ZADD", OUTAGES, end, start), ("EXPIRE", OUTAGES, GAME_LIFETIME)

    async def search(self, wanted: Wanted, place: Place) -> tuple[list[str], Place | None]:
        """The next few committed keys that may name a user, and where to resume (None if done)."""
        return await search(self._database, wanted, place)

    async def text_of(self, key: str) -> bytes | None:
        """Read a plain string key, as opposed to a document."""
        await self.prefetch([key])
        return self._read[key]

    def set_text(self, key: str, text: str, seconds: int) -> None:
        self._commands.append(("SET", key, text, "EX", seconds))

    def delete_key(self, key: str) -> None:
        """Delete a plain key. For a document, use `delete`."""
        self._commands.append(("DEL", key))

    def note_forgetting(self, user_id: int) -> None:
        """Record a forgotten user, so that restoring an earlier backup does not bring them back."""
        self.add_to(indexes.FORGOTTEN_USERS, self.alias_of(user_id))

    def add_one(self, key: str) -> None:
        self._commands.append(("INCR", key))

    def discard(self) -> None:
        """Forget every change made so far."""
        self._documents.clear()
        self._clear_changes()

    async def commit(self, handled: Entry | None = None) -> bool:
        """Write everything and dequeue `handled`. If it is gone, write nothing and return False."""
        if self._timers:
            await self.prefetch([])
        encoded = {key: new.encode() if new else None for key, new in self._changed.items()}
        guards: list[tuple[str, str, Argument, Argument]] = [
            *(("GET", k, "", b"" if k in self._unread else self._read[k] or b"") for k in encoded),
            *(("ZSCORE", *timer.place, moment) for timer, moment in self._taken.items()),
            *self.boards.guards(),
        ]
        words: list[Argument] = (
            [handled.stream, handled.id, handled.counters] if handled else ["", "", ""]
        )
        words += len(guards), *chain.from_iterable(guards)
        for command in (*self._writes(encoded), *self.boards.writes(), *self._commands):
            words += len(command), *command
        outcome = await self._database.run("commit", *words, adds_to=self._queues)
        if isinstance(outcome, int):
            key = guards[outcome][1]
            raise NeverRead(key) if key in self._unread else Conflict(key)
        if outcome != b"committed":
            return False
        self._read |= encoded | {key: text.encode() for key, text in self._notes.items()}
        self._clear_changes()
        return True

    def _clear_changes(self) -> None:
        self.replies = 0
        for changes in (
            self._changed,
            self._unread,
            self._timers,
            self._taken,
            self._commands,
            self._notes,
            self._queues,
            self.boards,
        ):
            changes.clear()

    def _writes(self, encoded: Mapping[str, bytes | None]) -> Iterator[tuple[Argument, ...]]:
        for key, document in self._changed.items():
            if document and (value := encoded[key]):
                is_kept_as_it_was = document.has_fixed_expiry and self._read.get(key)
                expiry = ("KEEPTTL",) if is_kept_as_it_was else ("EX", document.kept_for)
                yield "SET", key, value, *expiry
            else:
                yield "DEL", key
        for key, text in self._notes.items():
            yield ("SET", key, text, "EX", NOTE_SECONDS) if text else ("DEL", key)
        for timer, moment in self._timers.items():
            key, member = timer.place
            if moment is None:
                yield "ZREM", key, member
            elif timer.kind == GAME:
                # Stored net of outages, so raising that one total extends every game's deadline.
                yield "ZADD", key, int(moment) - self.lost, member
            else:
                yield "ZADD", key, math.ceil(moment), member

    def _append(self, queue: str, lane: str, body: Job | OutboxMessage, *more: Argument) -> None:
        fields = ("lane", lane, "at", self.now, "format", FORMAT, "body", msgspec.json.encode(body))
        self._queues.add(queue)
        self._commands.append(("XADD", stream_for(queue, lane), "*", *fields, *more))


def _counters_of(post: Post, lane: int) -> list[PendingCount]:
    counters = [pending.group_retries(lane)] if post.is_group_retry else []
    if post.starts_turn is not None:
        counters.append(pending.turn_notices(post.game, post.starts_turn))
    return counters
