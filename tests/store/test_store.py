import asyncio
import json

import pytest
from msgspec.structs import replace

from tests.kit.games import running_game
from tgbot.chat.profiles import User
from tgbot.games.documents.notation import read_move, write_move
from tgbot.rules.clock import QuietHours
from tgbot.store.leases import LEADER, Leases
from tgbot.store.queues import queue as queues
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import INBOX, OUTBOX, SHARDS, Job, Queue
from tgbot.store.queues.timeline import Arrival, Contact, Timeline
from tgbot.store.transaction import Conflict, Transaction


async def read(database, queue=INBOX):
    found = await Queue(database, queue).read_after(dict.fromkeys(range(SHARDS), "0"), 1)
    return [entry for entries in found.values() for entry in entries]


async def renaming(database, name):
    store = Transaction(database, 0)
    user = await store.get(User, 1) or User(id=1)
    user.name = name
    store.put(user)
    store.send(1, Post(1, name))
    store.schedule(name, 100)
    return store


async def outcome(database):
    user = await Transaction(database, 0).get(User, 1)
    return user.name, len(await read(database, OUTBOX)), await Timeline(database).running_games()


async def test_of_two_racing_commits_one_is_written_whole_and_the_other_not_at_all(database):
    first, second = await renaming(database, "first"), await renaming(database, "second")
    assert await first.commit()
    with pytest.raises(Conflict):
        await second.commit()
    assert await outcome(database) == ("first", 1, 1)


async def test_an_update_is_committed_once(database):
    await Timeline(database).receive(0, [Arrival(7, 1, Job({}))] * 2)
    (entry,) = await read(database)
    assert await (await renaming(database, "first")).commit(entry)
    assert not await (await renaming(database, "second")).commit(entry)
    assert await outcome(database) == ("first", 1, 1)
    assert (await Queue(database, INBOX).backlog()).depth == 0


async def test_the_next_holder_of_a_shard_inherits_unfinished_entries_in_order(database):
    await Timeline(database).receive(0, [Arrival(n, 1, Job({"n": n})) for n in range(3)])
    entries = await read(database)
    await Queue(database, INBOX).finish(entries[0])
    assert await read(database) == entries[1:]


async def test_a_lingering_dequeue_is_written_with_the_next_script(database, monkeypatch):
    monkeypatch.setattr(queues, "LINGER_SECONDS", 3600)
    await Timeline(database).receive(0, [Arrival(n, 1, Job({})) for n in range(2)])
    queue, (first, second) = Queue(database, INBOX), await read(database)
    lingering = asyncio.create_task(queue.finish(first, may_linger=True))
    assert await read(database) == [first, second]
    await queue.finish(second)
    assert await read(database) == []
    await lingering


async def test_a_lingering_dequeue_is_written_even_if_nothing_follows(database):
    await Timeline(database).receive(0, [Arrival(1, 1, Job({}))])
    async with asyncio.timeout(5):
        await Queue(database, INBOX).finish(*await read(database), may_linger=True)
    assert await read(database) == []


async def test_a_deadline_waits_for_earlier_updates_and_for_lost_time(database):
    timeline = Timeline(database)
    await (await renaming(database, "game")).commit()
    assert not await timeline.receive(90, [], Contact(87, 90, drained=True))
    assert not await timeline.receive(150, [], Contact(150, 150, drained=True))
    assert not await timeline.receive(
        161, [Arrival(1, 1, Job({}))], Contact(150, 161, drained=False)
    )
    assert await timeline.receive(162, [], Contact(161, 162, drained=True))
    assert await timeline.due(5) == ([], 90)
    await Queue(database, INBOX).finish(*await read(database))
    assert await timeline.due(5) == (["game"], 102)


async def test_processes_share_the_shards_and_only_one_leads(database):
    first, second = Leases(database), Leases(database)
    assert len((await first.renew()).taken) == SHARDS + 1
    assert await second.renew() == (SHARDS // 2, [], [])
    await second.release([0, LEADER])
    await first.release(range(4, SHARDS))
    assert (await second.renew()).taken == list(range(4, SHARDS))
    await first.leave()
    assert (await second.renew()).taken == [*range(4), LEADER]


def test_moves_survive_their_notation():
    moves = [move for seed in range(40) for move, _ in running_game(seed).history]
    assert len({type(move) for move in moves}) == 4
    assert [read_move(write_move(move)) for move in moves] == moves


def test_a_field_is_written_only_when_it_is_set():
    plain, abroad = User(id=1), User(id=1, quiet=QuietHours(zone="UTC+1"), asked_about="")
    assert json.loads(plain.encode()).keys() == {"format", "id"}
    for user in (plain, abroad):
        assert replace(User.decode("user:1", user.encode()), sections={}) == user


async def test_a_dequeue_is_written_though_its_caller_is_stopped(database):
    await Timeline(database).receive(0, [Arrival(1, 1, Job({}))])
    finishing = asyncio.create_task(Queue(database, INBOX).finish(*await read(database)))
    await asyncio.sleep(0)
    finishing.cancel()
    # A script's first use takes a second round trip, which a single read could overtake.
    async with asyncio.timeout(5):
        while await read(database):
            pass
    assert finishing.cancelled()
