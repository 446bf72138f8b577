"""The doctor's Redis checks: do what the bot and a backup do, under a separate key prefix."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from redis.exceptions import (
    NoPermissionError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from tgbot.chat.profiles import User
from tgbot.cli.connection import open_database
from tgbot.cli.doctor.findings import FAIL, OK, WARN, Finding
from tgbot.config.settings import Settings, SettingsError
from tgbot.runtime.data_watch import WHAT_NOW
from tgbot.runtime.logs import describe
from tgbot.store.backup import snapshot
from tgbot.store.backup.exclusive_task import ExclusiveTask
from tgbot.store.backup.file import BackupError
from tgbot.store.database import Database, NewerData, UnreadableData
from tgbot.store.embedded.server import EmbeddedRedisError
from tgbot.store.health import Memory
from tgbot.store.indexes import Histogram, Index
from tgbot.store.keys import EMPTIED
from tgbot.store.leases import Leases
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import INBOX, OUTBOX, SHARDS, Job, Queue
from tgbot.store.queues.sent import SenderCache
from tgbot.store.queues.timeline import Arrival, Contact, Timeline
from tgbot.store.search import Place, Wanted
from tgbot.store.transaction import Transaction

_FIXES = {
    OutOfMemoryError: "Raise `maxmemory`, or free some memory.",
    ReadOnlyError: "Point REDIS_URL at the primary, not at a replica.",
    NoPermissionError: "Allow this user scripts and all data commands, on the keys btc:*.",
}
_USUAL_FIX = "Mend what Redis names. The bot needs Redis 7, scripts, and a disk with room."


async def redis_findings(settings: Settings) -> AsyncIterator[Finding]:
    try:
        async with open_database(settings) as database:
            database.sets_aside = False
            await database.check_format()
            yield Finding(OK, "redis", "it answers")
            for finding in (
                *await _trials(database),
                *await _state(database),
                *await _durability(database),
            ):
                yield finding
    except UnreadableData as error:
        is_newer = isinstance(error, NewerData)
        fix = (
            "Run the newer version of the bot again." if is_newer else "Run `tgbot restore` again."
        )
        yield Finding(FAIL, "redis", str(error), fix)
    except (SettingsError, EmbeddedRedisError) as error:
        yield Finding(FAIL, "redis", "it cannot be started", str(error))
    except ResponseError as error:
        yield _refused("redis", "it refuses to be read", error)
    except RedisError as error:
        fix = "Start Redis, or correct REDIS_URL and its password."
        yield Finding(FAIL, "redis", f"it cannot be reached ({describe(error)})", fix)


async def _trials(database: Database) -> list[Finding]:
    scratch = Database(database.redis, f"{database.namespace}:doctor")
    try:
        return [
            await _tried("play", "a move can be stored and sent", _a_move, scratch),
            await _tried("backup", "a backup can be taken", _a_backup, scratch),
        ]
    finally:
        with suppress(RedisError):
            async for key in scratch.scan():
                await scratch.command("DEL", scratch.prefix + key)


async def _tried(
    subject: str, claim: str, trial: Callable[[Database], Awaitable[None]], scratch: Database
) -> Finding:
    try:
        await trial(scratch)
    except ResponseError as error:
        return _refused(subject, "Redis refuses it", error)
    except BackupError as error:
        return Finding(WARN, subject, str(error), "Run one doctor at a time.")
    return Finding(OK, subject, claim)


async def _a_move(scratch: Database) -> None:
    now, everything = time.time(), dict.fromkeys(range(SHARDS), "0")
    timeline, inbox, outbox = Timeline(scratch), Queue(scratch, INBOX), Queue(scratch, OUTBOX)
    await scratch.stamp_format()
    for leases in (Leases(scratch), Leases(scratch)):
        await leases.renew()
    await timeline.receive(now, [Arrival(1, 1, Job())], Contact(now, now, drained=True))
    handled = [
        entry for found in (await inbox.read_after(everything, 1)).values() for entry in found
    ]
    store = Transaction(scratch, now)
    store.put(await store.get(User, 1) or User(id=1))
    store.schedule("game", now)
    store.unschedule("lobby")
    store.count_as_lobby("lobby")
    store.add_to(Index("rivals:1", 60), "2")
    store.count(Histogram("solvers:1", 60), 1)
    store.reply_in(1)
    store.send(1, Post(1, "…"))
    await store.commit(next(iter(handled), None))
    await store.search(Wanted(1), Place())
    await timeline.due_timers(now, 1)
    await SenderCache(scratch).reserve(0)
    await SenderCache(scratch).note(1, 1, is_new=True, live="game", retires="game")
    for messages in (await outbox.read_after(everything, 1)).values():
        await outbox.finish(*messages)
    await leases.leave()


async def _a_backup(scratch: Database) -> None:
    await scratch.command("DBSIZE")
    await scratch.command("EVAL", "return 0", 0)  # Needed whenever the script cache is empty.
    large = scratch.prefix + "large"
    for reading in ("HSCAN", "SSCAN", "ZSCAN"):
        await scratch.command(reading, large, 0)
    await scratch.command("XRANGE", large, "-", "+")
    async with ExclusiveTask(scratch, "backup") as task:
        with suppress(OutOfMemoryError):  # A full Redis takes no writes, so needs no journal.
            await SenderCache(scratch).note(1, 2, live="game")
        async for _ in snapshot.streamed(scratch, task):
            pass


async def _state(database: Database) -> list[Finding]:
    findings = []
    if (await database.strings(EMPTIED))[0]:
        findings.append(
            Finding(FAIL, "data", "Redis came back empty under a running bot", WHAT_NOW)
        )
    with suppress(ResponseError, KeyError):  # Not every Redis reports its memory.
        memory = await database.command("INFO", "memory")
        if Memory(memory["used_memory"], memory["maxmemory"]).is_nearly_full:
            share = f"{memory['used_memory_human']} of {memory['maxmemory_human']} is in use"
            findings.append(Finding(WARN, "memory", share, _FIXES[OutOfMemoryError]))
    return findings


def _refused(subject: str, what: str, error: ResponseError) -> Finding:
    return Finding(
        FAIL, subject, f"{what} ({describe(error)})", _FIXES.get(type(error), _USUAL_FIX)
    )


async def _durability(database: Database) -> list[Finding]:
    wanted = {
        "appendonly": ("yes", "persistence", "a crash loses games"),
        "appendfsync": ("always", "sync", "a crash can lose the latest moves"),
        "maxmemory-policy": ("noeviction", "eviction", "a full Redis deletes games"),
    }
    try:
        actual = await database.server_settings(*wanted)
    except ResponseError:
        needs = ", ".join(f"{name} {value}" for name, (value, *_) in wanted.items())
        return [
            Finding(
                WARN,
                "persistence",
                "this Redis does not show its settings",
                f"Make sure of these with its provider: {needs}.",
            )
        ]
    return [
        Finding(OK, subject, f"{name} is {value}")
        if actual.get(name) == value
        else Finding(
            FAIL,
            subject,
            f"{name} is {actual.get(name)}, so {harm}",
            f"Put `{name} {value}` in redis.conf.",
        )
        for name, (value, subject, harm) in wanted.items()
    ]
