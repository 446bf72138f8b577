"""What shares a round trip to Redis, and that nothing read early is out of date."""

import asyncio

import pytest

from tests.kit.stage import until
from tgbot.runtime import lanes
from tgbot.store.database import Database
from tgbot.store.pipelining import Pipelining
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import INBOX, OUTBOX, SHARDS, Job, Queue
from tgbot.store.queues.timeline import Arrival, Timeline
from tgbot.store.transaction import Transaction
from tgbot.util.tasks import stop_all

EVERY_SHARD = dict.fromkeys(range(SHARDS), "0")


@pytest.fixture
async def database(redis_server):
    database = Database.at(redis_server.url, "test")
    yield database
    await database.close()


async def test_a_wizard_step_is_stored_and_read_in_one_round_trip(stage, monkeypatch):
    first, _ = await stage.game(2)
    await first.taps("❓")
    batches, exchange = [], Pipelining._exchange

    async def noting(pipelining, batch):
        batches.append([each.packed for each in batch])
        await exchange(pipelining, batch)

    monkeypatch.setattr(Pipelining, "_exchange", noting)
    counts = []
    for label in ("وسطی", "↩️") * 3:  # The bot's own loops can come in between now and then.
        batches.clear()
        await first.taps(label)
        of_the_game = [batch for batch in batches if stage.game_id.encode() in b"".join(batch)]
        reading = [batch for batch in of_the_game if b"MGET" in b"".join(batch)]
        counts.append([all(w in b"".join(b) for w in (b"EVALSHA", b"XREAD")) for b in reading])
    assert counts.count([True]) >= 4, counts


@pytest.mark.parametrize("change", ["a commit", "a note"])
async def test_what_was_read_ahead_misses_no_write(database, change):
    await Timeline(database).receive(0, [Arrival(1, 1, Job({}), reads=("draft:1",))])
    if change == "a note":
        await Queue(database, INBOX).finish(notes={"draft:1": "new"})
    else:
        (store := Transaction(database, 0)).set_text("draft:1", "new", 60)
        await store.commit()
    assert await database.strings("draft:1") == [b"new"]


async def test_a_lone_reader_wakes_for_its_own_process_and_reads_a_long_queue_through(database):
    queue = Queue(database, INBOX)
    await database.command("SCRIPT", "FLUSH")
    await Timeline(database).receive(0, [Arrival(n, 1, Job({})) for n in range(150)])
    async with asyncio.timeout(5):
        ((shard, first),) = (await queue.read_after(EVERY_SHARD, 3_600_000)).items()
        rest = await queue.read_after(EVERY_SHARD | {shard: first[-1].id}, 3_600_000)
    assert len(first) + len(rest[shard]) == 150


async def test_a_lone_bot_still_sees_what_another_program_queues(stage, sara, redis_server):
    await sara.says("/start")
    store = Transaction(other := Database.at(redis_server.url, stage.database.namespace), 0)
    store.send(sara.id, Post(sara.id, "from outside"))
    await store.commit()
    await other.close()
    await until(lambda: sara.sees == "from outside")


async def test_no_step_of_a_game_waits_for_the_readers_to_look_by_themselves(stage, monkeypatch):
    monkeypatch.setattr(lanes, "READ_WAIT_MS", 3_600_000)
    await stage.restart()
    first, second = await stage.game(2)
    await first.asks()
    assert "نوبت توئه" in second.sees


@pytest.mark.parametrize(("is_making_way", "at_once"), [(True, 1), (False, 20)])
async def test_timers_messages_start_one_at_a_time_while_making_way(
    database, is_making_way, at_once
):
    store, started = Transaction(database, 0), []
    store.by_timer = True
    for chat in range(1, 21):
        store.send(chat, Post(chat, "late"))
    await store.commit()

    async def handle(lane):
        started.append(sum(not task.done() for task in outbox.tasks))
        await asyncio.Event().wait()

    outbox = lanes.Lanes(Queue(database, OUTBOX), handle, lambda: asyncio.sleep(0))
    outbox.is_making_way = is_making_way
    outbox.adopt(list(EVERY_SHARD))
    running = asyncio.create_task(outbox.run())
    await until(lambda: len(started) == 20)
    await stop_all([running, *outbox.tasks])
    assert at_once <= started[0] < at_once + 5
