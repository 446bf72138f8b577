import pytest

from tgbot.store.database import Database


@pytest.fixture(params=["fakeredis", "real Redis"])
async def database(request, redis_server):
    is_fake = request.param == "fakeredis"
    database = Database.in_memory("test") if is_fake else Database.at(redis_server.url, "test")
    yield database
    await database.close()
