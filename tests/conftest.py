import gc
import logging
import os
from functools import lru_cache
from unittest.mock import patch

import pytest
import uvloop
from hypothesis import HealthCheck, settings

from tests.kit.redis_server import RedisServer
from tests.kit.stage import Stage
from tgbot.chat.profiles import Group
from tgbot.rules.group_news import GroupNews
from tgbot.runtime.outbox import message_client
from tgbot.store.transaction import Transaction
from tgbot.ui.pictures.drawing import draw

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As in `tgbot run`: the collector need not sweep what was imported, over and over."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """The tests that mostly wait for other processes go first, so that none is left to the end."""
    first = ("test_chaos.py", "test_browser.py", "test_run.py", "test_embedded.py")
    items.sort(
        key=lambda item: first.index(item.path.name) if item.path.name in first else len(first)
    )


def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests spend their time waiting for other processes."""
    return os.cpu_count() + 1


def pytest_asyncio_loop_factories():
    return {"uvloop": uvloop.new_event_loop}


@pytest.fixture(scope="session", autouse=True)
def each_picture_is_drawn_once():
    with patch.object(message_client, "draw", lru_cache(256)(draw)):
        yield


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), durable=False) as server:
        yield server


@pytest.fixture
def redis_server(shared_redis):
    shared_redis.client.flushall()
    return shared_redis


@pytest.fixture
async def stage(redis_server, request, caplog):
    over_http = request.path.parent.name in ("runtime", "cli", "playground")
    async with Stage(redis_server.url, over_http=over_http).running() as stage:
        yield stage
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors


@pytest.fixture
def sara(stage):
    return stage.friends[0]


@pytest.fixture
def ali(stage):
    return stage.friends[1]


@pytest.fixture
def maryam(stage):
    return stage.friends[2]


@pytest.fixture
def group(stage):
    return stage.group


@pytest.fixture
async def every_move(stage):
    """The group has chosen a message for each move."""
    store = Transaction(stage.database, 0)
    store.put(Group(id=stage.group.id, news=GroupNews.MOVES))
    await store.commit()
