"""What a process keeps, and how much of it."""

import asyncio
import json

from tests.kit.stage import until
from tgbot.chat import wizard
from tgbot.runtime import lanes
from tgbot.runtime.inbox.intake import arrival
from tgbot.runtime.inbox.throttle import MAX_TRACKED, Buckets
from tgbot.store.database import Database
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import OUTBOX, READ_AT_ONCE, SHARDS, Queue
from tgbot.store.transaction import Transaction
from tgbot.util.tasks import stop_all


async def test_a_tap_is_stored_without_the_code_in_its_message(stage):
    first, _ = await stage.game(2)
    update = first.sends_tap(first.latest, "board::0:").update
    assert "کد تو" in json.dumps(update, ensure_ascii=False)
    assert "کد تو" not in json.dumps(arrival(update, 1).job.update, ensure_ascii=False)


def test_the_throttle_forgets_the_user_seen_longest_ago():
    buckets = Buckets(burst=1, seconds_each=60)
    for user in range(MAX_TRACKED + 1):
        buckets.take(user, 0)
    assert (buckets.take(1, 0), buckets.take(0, 0)) == (None, 0)


async def test_a_backlog_past_the_limit_stays_in_redis(redis_server, monkeypatch):
    monkeypatch.setattr(lanes, "MAX_IN_MEMORY", READ_AT_ONCE)
    database, rounds = Database.at(redis_server.url, "test"), []
    store = Transaction(database, 0)
    for _ in range(3 * READ_AT_ONCE):
        store.send(1, Post(1, "waiting"))
    await store.commit()

    async def leases_hold():
        rounds.append(True)

    stuck = lanes.Lanes(Queue(database, OUTBOX), lambda _: asyncio.Event().wait(), leases_hold)
    stuck.adopt(list(range(SHARDS)))
    reader = asyncio.create_task(stuck.run())
    await until(lambda: len(rounds) > 6)
    in_memory = stuck.in_memory
    await stop_all([reader])
    await stuck.drop(list(range(SHARDS)), 0)
    await database.close()
    assert in_memory == READ_AT_ONCE


async def test_abandoned_wizards_do_not_pile_up_in_memory(stage, monkeypatch):
    monkeypatch.setattr(wizard, "MAX_OPEN_WIZARDS", 3)
    for friend in stage.friends:
        await friend.says("/settings")
    ((service, *_),) = stage.bots
    handlers = service.app.api.application.handlers[0]
    assert sum(len(getattr(each, "_conversations", ())) for each in handlers) == 3
    await stage.friends[0].taps("ساعت سکوت")
    assert "quiet::0:23" in str(stage.friends[0].latest), "one that was dropped goes on"
