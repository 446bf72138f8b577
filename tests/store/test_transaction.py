"""The contract in `Transaction`'s docstring."""

import pytest

from tgbot.chat.profiles import User
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import OUTBOX, Queue
from tgbot.store.queues.timeline import Timeline
from tgbot.store.timers import Timer
from tgbot.store.transaction import Conflict, NeverRead, Transaction

TEA = Timer("tea", "-1001:green")


async def commit(database, change, *arguments):
    store = Transaction(database, 0)
    change(store, *arguments)
    return await store.commit()


async def name_of(database):
    return (await Transaction(database, 0).get(User, 1)).name


@pytest.mark.parametrize("change", [Transaction.put, Transaction.delete])
async def test_only_a_new_document_may_be_written_unread(database, change):
    assert await commit(database, Transaction.put, User(id=1, name="first"))
    with pytest.raises(NeverRead, match="user:1"):
        await commit(database, change, User(id=1, name="second"))
    assert await name_of(database) == "first"


async def test_reading_afterwards_does_not_excuse_it(database):
    await commit(database, Transaction.put, User(id=1, name="first"))
    store = Transaction(database, 0)
    store.put(User(id=1, name="second"))
    await store.get_readable(User, [1])
    with pytest.raises(NeverRead):
        await store.commit()


async def test_losing_a_race_to_create_is_an_ordinary_conflict(database):
    store = Transaction(database, 0)
    store.put(User(id=2))
    store.put(await store.get(User, 1) or User(id=1))
    await commit(database, Transaction.put, User(id=1))
    with pytest.raises(Conflict) as raised:
        await store.commit()
    assert raised.type is Conflict


async def test_a_game_can_be_scheduled_before_any_read(database):
    await database.command("SET", database.prefix + "lost", 30)
    await commit(database, Transaction.schedule, "game", 100)
    assert await database.command("ZSCORE", database.prefix + "deadlines", "game") == 70
    with pytest.raises(RuntimeError, match="only after"):
        _ = Transaction(database, 0).lost


async def test_a_second_commit_writes_only_what_is_new(database):
    store, user = Transaction(database, 0), User(id=1)
    store.put(user)
    store.send(1, Post(1, "hello"))
    await store.commit()
    assert store.is_empty
    user.name = "second"
    store.put(user)
    await store.commit()
    assert (await name_of(database), (await Queue(database, OUTBOX).backlog()).depth) == (
        "second",
        1,
    )


async def test_discarding_leaves_nothing_to_write(database):
    store = Transaction(database, 0)
    store.set_timer(TEA, 5)
    assert not store.is_empty
    store.put(User(id=1))
    store.send(1, Post(1, "hello"))
    store.discard()
    assert store.is_empty
    assert await store.get(User, 1) is None


async def test_a_timer_is_taken_once_and_only_when_due(database):
    await commit(database, Transaction.set_timer, TEA, 99.5)
    assert not await Transaction(database, 99).take_timer(TEA)
    assert await Timeline(database).due_timers(100, 5) == [(TEA, 100)]
    first, second = Transaction(database, 100), Transaction(database, 100)
    assert await first.take_timer(TEA)
    assert await second.take_timer(TEA)
    await first.commit()
    with pytest.raises(Conflict) as raised:
        await second.commit()
    assert raised.type is Conflict
    assert not await Transaction(database, 100).take_timer(TEA)


async def test_a_timer_that_is_moved_while_it_fires_is_kept(database):
    await commit(database, Transaction.set_timer, TEA, 100)
    firing = Transaction(database, 100)
    await firing.take_timer(TEA)
    await commit(database, Transaction.set_timer, TEA, 200)
    with pytest.raises(Conflict):
        await firing.commit()
    assert await Timeline(database).due_timers(200, 5) == [(TEA, 200)]
