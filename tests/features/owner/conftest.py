import pytest


@pytest.fixture
async def owner(stage):
    friend = stage.friends[4]
    await stage.restart(owner_ids=(friend.id,))
    await friend.says("/start")
    return friend
