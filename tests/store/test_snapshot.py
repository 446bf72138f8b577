"""A backup is of one moment, however much is written while it is read."""

import gzip
import os
from itertools import count
from random import Random

import msgspec
import pytest
import redis

from tgbot.chat.profiles import User
from tgbot.store import indexes
from tgbot.store.backup import operations, snapshot
from tgbot.store.backup.file import Backup, BackupError
from tgbot.store.backup.operations import back_up, restore
from tgbot.store.database import Database, UnreadableData
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import OUTBOX, SHARDS, Queue
from tgbot.store.transaction import Transaction


def quietly(*_):
    pass


@pytest.fixture
async def database(redis_server):
    database = Database.at(redis_server.url, "1")
    await database.stamp_format()
    yield database
    await database.close()


def contents(client):
    readers = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"set": client.smembers,
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
        b"stream": client.xrange,
    }
    keys = (key for key in client.scan_iter(count=1000) if b":lease:" not in key)
    found = {key: (readers[client.type(key)](key), client.ttl(key) > 0) for key in keys}
    return {key: value for key, value in found.items() if value[0] != []}


async def change(database, random, writes):
    store = Transaction(database, 1000)
    for _ in range(writes):
        number = random.randrange(600)
        user = await store.get(User, number) or User(id=number)
        user.name = str(random.random())
        (store.delete if random.random() < 0.2 else store.put)(user)
        (store.schedule if random.random() < 0.8 else lambda g, _: store.unschedule(g))(
            f"g{number}", random.randrange(999)
        )
        store.count(indexes.Histogram("solvers:x", 99), number % 5)
        store.reply_in(number % 2)
        store.send(number % 2, Post(1, user.name))
    await store.commit()
    outbox = Queue(database, OUTBOX)
    for entries in (await outbox.read_after(dict.fromkeys(range(SHARDS), "0"), 1)).values():
        await outbox.finish(*random.sample(entries, 1))


@pytest.mark.parametrize("seed", range(3))
async def test_what_is_written_meanwhile_is_all_in_it(
    database, redis_server, tmp_path, monkeypatch, seed
):
    random, run, command, moments = Random(seed), database.run, database.command, []
    await change(database, random, 900)
    writer = Database.at(redis_server.url, "1")

    def between_writes(call):
        async def calling(name, *words):
            if name in ("read_keys", "ZSCAN", "XRANGE", "LLEN", "LRANGE"):
                await change(writer, random, 5)
            if name == "LLEN":
                moments.append(contents(redis_server.client))
            return await call(name, *words)

        return calling

    with monkeypatch.context() as patch:
        patch.setattr(snapshot, "KEYS_AT_ONCE", 30)
        patch.setattr(snapshot, "MEMBERS_AT_ONCE", 50)
        patch.setattr(database, "run", between_writes(run))
        patch.setattr(database, "command", between_writes(command))
        await back_up(database, tmp_path / "backup", quietly)
    await writer.close()
    assert not redis_server.client.keys("*lease*")
    redis_server.client.flushall()
    await restore(database, tmp_path / "backup", quietly)
    assert [contents(redis_server.client)] == moments


async def test_the_file_keeps_the_shape_that_format_1_gave_it(database, tmp_path):
    await change(database, Random(1), 300)
    saved = await back_up(database, tmp_path / "backup", quietly)
    whole = msgspec.msgpack.decode(gzip.decompress((tmp_path / "backup").read_bytes()), type=Backup)
    assert (whole.owner, len(whole.keys)) == ("1", saved)


@pytest.mark.parametrize("state", ["full", "a replica", "serving an earlier version"])
async def test_it_can_be_taken_where_no_bot_can_keep_a_journal(
    database, redis_server, tmp_path, state
):
    client = redis_server.client
    await change(database, Random(1), 20)
    if state == "serving an earlier version":
        client.set("btc:1:format", 1)
        client.zadd("btc:1:processes", {"old": 1})
    before = {key: value for key, value in contents(client).items() if b"processes" not in key}
    client.config_set(
        "maxmemory", int(state == "full"), "min-replicas-to-write", int(state == "a replica")
    )
    try:
        await back_up(database, tmp_path / "backup", quietly)
    finally:
        client.config_set("maxmemory", 0, "min-replicas-to-write", 0)
    client.flushall()
    await restore(database, tmp_path / "backup", quietly)
    assert contents(client) == before


async def test_a_backup_whose_journal_has_a_gap_fails(database, redis_server, tmp_path):
    def lapse(*_):
        redis_server.client.delete("btc:1:lease:backup")

    await change(database, Random(1), 600)
    with pytest.raises(BackupError, match="held up"):
        await back_up(database, tmp_path / "backup", lapse)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("failure", [BaseException, redis.exceptions.OutOfMemoryError])
async def test_a_restore_that_stops_halfway_is_never_served(
    database, redis_server, tmp_path, monkeypatch, failure
):
    await change(database, Random(1), 600)
    await back_up(database, tmp_path / "backup", quietly)
    before, calls = contents(redis_server.client), count()
    redis_server.client.flushall()
    monkeypatch.setattr(operations, "WORDS_AT_ONCE", 100)

    def fail_halfway(*_):
        if next(calls) == 5:
            raise failure

    with pytest.raises(failure):
        await restore(database, tmp_path / "backup", fail_halfway)
    if failure is BaseException:
        with pytest.raises(UnreadableData, match="not complete"):
            await database.check_format()
    else:
        assert redis_server.client.dbsize() == 0
    await restore(database, tmp_path / "backup", quietly)
    assert contents(redis_server.client) == before


async def test_no_bot_starts_on_what_a_failed_replacement_leaves(database, tmp_path):
    def fail(*_):
        raise redis.exceptions.OutOfMemoryError

    await change(database, Random(1), 60)
    await back_up(database, tmp_path / "backup", quietly)
    for replace in (True, False):
        with pytest.raises(BackupError, match="already deleted"):
            await restore(database, tmp_path / "backup", fail, replace=replace)
        with pytest.raises(UnreadableData, match="not complete"):
            await database.check_format()


@pytest.mark.parametrize("step", ["open_snapshot", "writing"])
async def test_a_backup_that_a_restore_overtakes_fails(database, tmp_path, monkeypatch, step):
    await change(database, Random(1), 600)
    await back_up(database, tmp_path / "old", quietly)
    take_snapshot = operations.open_snapshot

    def cut_short(*_):
        raise InterruptedRestore

    async def half_a_restore():
        with pytest.raises(InterruptedRestore):
            await restore(database, tmp_path / "old", cut_short, replace=True)

    async def overtaken(*arguments):
        async def batches(found):
            await half_a_restore()
            async for rows in found:
                yield rows

        if step == "writing":
            return batches(await take_snapshot(*arguments))
        await half_a_restore()
        return await take_snapshot(*arguments)

    monkeypatch.setattr(operations, "open_snapshot", overtaken)
    with pytest.raises((BackupError, UnreadableData)):
        await back_up(database, tmp_path / "new", quietly)
    assert not (tmp_path / "new").exists()


class InterruptedRestore(Exception):
    pass


async def test_a_backup_of_an_emptied_redis_replaces_no_earlier_one(database, tmp_path):
    await change(database, Random(1), 60)
    (tmp_path / "nightly").write_text("the last copy")
    await database.command("SET", database.prefix + "emptied", 1)
    with pytest.raises(BackupError, match="last copy"):
        await back_up(database, tmp_path / "nightly", quietly)
    assert (tmp_path / "nightly").read_text() == "the last copy"
    assert await back_up(database, tmp_path / "another", quietly)


async def test_a_backup_goes_through_a_link_and_only_into_a_file(database, tmp_path):
    await change(database, Random(1), 60)
    (tmp_path / "latest").symlink_to("monday")
    await back_up(database, tmp_path / "latest", quietly)
    assert ((tmp_path / "latest").is_symlink(), (tmp_path / "monday").is_file()) == (True, True)
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path, tmp_path / "no" / "folder"):
        with pytest.raises(BackupError, match=f"^{path} (is not an ordinary|cannot be written)"):
            await back_up(database, path, quietly)
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
async def test_roots_backup_is_the_folders_owners_and_follows_no_link_of_theirs(database, tmp_path):
    await change(database, Random(1), 60)
    (tmp_path / "link").symlink_to("elsewhere")
    for path in (tmp_path, tmp_path / "link"):
        os.chown(path, 12345, 12345, follow_symlinks=False)
    await back_up(database, tmp_path / "backup", quietly)
    assert (tmp_path / "backup").stat().st_uid == 12345
    with pytest.raises(BackupError, match="another user's link"):
        await back_up(database, tmp_path / "link", quietly)
