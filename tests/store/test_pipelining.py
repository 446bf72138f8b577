import asyncio
import signal

import pytest
from redis.exceptions import RedisError, ResponseError

from tests.kit.redis_server import RedisServer
from tgbot.store.database import Database
from tgbot.store.pipelining import Pipelining


@pytest.fixture
async def real(redis_server):
    database = Database.at(redis_server.url, "test")
    await database.pipelined("PING")
    yield database
    await database.close()


async def test_commands_given_together_share_a_write_and_keep_their_order(real, redis_server):
    def reads():
        return redis_server.client.info("stats")["total_reads_processed"]

    before = reads()
    assert await asyncio.gather(*(real.pipelined("INCR", "n") for _ in range(50))) == [
        *range(1, 51)
    ]
    assert reads() - before < 5


async def test_a_refused_command_fails_alone(real):
    commands = [("SET", "word", "a"), ("INCR", "word"), ("GET", "word")]
    _, refused, word = await asyncio.gather(
        *(real.pipelined(*words) for words in commands), return_exceptions=True
    )
    assert (type(refused), word) == (ResponseError, b"a")


@pytest.mark.parametrize(("turns", "written"), [(1, None), (2, b"1")])
async def test_a_caller_that_gives_up_shifts_no_reply(real, turns, written):
    leaving = asyncio.create_task(real.pipelined("SET", "left", 1))
    staying = asyncio.create_task(real.pipelined("ECHO", "mine"))
    for _ in range(turns):
        await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == b"mine"
    assert await real.pipelined("GET", "left") == written


async def test_when_redis_hangs_all_fail_and_no_late_reply_reaches_the_next(tmp_path):
    with RedisServer(tmp_path, durable=False) as server:
        database = Database.at(server.url, "test")
        pipelining = Pipelining(database.redis, seconds=0.2)
        await pipelining.command("PING")
        server.process.send_signal(signal.SIGSTOP)
        try:
            failures = await asyncio.gather(
                *(pipelining.command("ECHO", n) for n in range(3)), return_exceptions=True
            )
        finally:
            server.process.send_signal(signal.SIGCONT)
        assert [isinstance(failure, RedisError) for failure in failures] == [True] * 3
        assert await pipelining.command("ECHO", "next") == b"next"
        await database.close()
