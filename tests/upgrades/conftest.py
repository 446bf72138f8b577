from pathlib import Path

import pytest

from tests.kit.stage import Stage
from tgbot.rules.clock import DAY
from tgbot.store.backup.operations import restore

EVENING = Path(__file__).parents[1] / "data" / "format-1" / "evening.backup"


@pytest.fixture
async def evening(redis_server):
    """A bot, not yet started, on what format 1 stored in an evening of every kind of game."""
    async with Stage(redis_server.url, bot_id=1).running(start=False) as stage:
        for number in range(1, 9):
            stage.add_group(-3000 - number)
        for friend in stage.friends:
            friend.person.started = True
        stage.lose_time(DAY)
        await restore(stage.database, EVENING, lambda *_: None)
        yield stage
