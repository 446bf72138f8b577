import pytest

from tests.kit.club import Club
from tgbot.store.database import Database


@pytest.fixture
async def club():
    database = Database.in_memory("test")
    yield Club(database)
    await database.close()
