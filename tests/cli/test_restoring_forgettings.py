"""A restore brings back nobody who has asked to be forgotten since the backup."""

import pytest

from tests.kit.duels import running, win
from tests.kit.faults import SENDS, fail, handled, mend
from tests.kit.friend import Friend
from tests.kit.reading import all_text
from tgbot.cli.backup import backup, restore
from tgbot.playground.errors import ApiError
from tgbot.rules.clock import DAY

ID, NAME = 987654321, "Zarathustra"
WARNING = "Anyone who used /forgetme after this backup was taken may be back"


@pytest.fixture
async def zara(stage):
    """She is on the group's table and in a game, and gets a daily nudge."""
    friend = stage.friends[1] = Friend(stage, ID, NAME)
    stage.group.members[ID] = "member"
    await stage.game(2)
    await win(stage, (await running(stage))[0], friend)
    await stage.game(2)
    await friend.says("/settings")
    await friend.taps("🔔")
    return friend


async def restores(stage, file):
    await stage.stop()
    await restore(stage.settings, file, replace=True, yes=True)
    stage.calls.clear()
    await stage.start()
    for _ in range(4):
        await stage.wait(3)


async def test_they_stay_forgotten(stage, sara, zara, group, redis_server, tmp_path, capsys):
    fail(stage, SENDS, ApiError(502, "Bad Gateway"), chat=ID)
    stage.world.write(zara.person, zara.chat, "/rules")
    await handled(stage)
    await backup(stage.settings, tmp_path / "file")
    await mend(stage)
    await zara.plays("/forgetme")
    for _ in range(2):
        await restores(stage, tmp_path / "file")
        await stage.wait(2 * DAY)
        assert NAME not in await sara.says("/top", group)
        assert [call for call in stage.calls if call.parameters.get("chat_id") == ID] == []
        assert NAME not in stage.stored(redis_server)
        assert str(ID) not in stage.stored(redis_server)
    assert "ناشناس تسلیم شد" in all_text(sara.chat)
    assert WARNING not in capsys.readouterr().out


async def test_who_came_back_before_the_backup_is_left_alone(stage, zara, tmp_path):
    await zara.plays("/forgetme")
    await stage.wait(60)
    await zara.plays_daily()
    await backup(stage.settings, tmp_path / "file")
    await restores(stage, tmp_path / "file")
    assert "۱ روز پشت هم" in await zara.says("/stats")


@pytest.mark.usefixtures("zara")
async def test_a_redis_that_cannot_know_says_who_may_return(stage, redis_server, tmp_path, capsys):
    await backup(stage.settings, tmp_path / "file")
    await stage.stop()
    redis_server.client.flushall()
    await restore(stage.settings, tmp_path / "file")
    assert sum(WARNING in line for line in capsys.readouterr().out.splitlines()) == 1
