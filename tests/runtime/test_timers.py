"""A timer of a kind that is no game."""

import pytest

from tests.kit.reading import bot_messages
from tgbot.installed import FEATURES
from tgbot.rules.clock import DAY, HOUR, MINUTE
from tgbot.store.queues.messages import Post
from tgbot.store.queues.timeline import Timeline
from tgbot.store.timers import Timer
from tgbot.store.transaction import Transaction


@pytest.fixture
async def morning_call(stage, group, monkeypatch):
    """Due in an hour, and then each day."""

    async def call(work, chat, moment):
        work.store.send(int(chat), Post(int(chat), "صبح بخیر"))
        work.store.set_timer(Timer("morning", chat), moment + DAY)

    monkeypatch.setitem(FEATURES.timers, "morning", call)
    store = Transaction(stage.database, 0)
    store.set_timer(Timer("morning", str(group.id)), stage.clock.now() + HOUR)
    await store.commit()
    await stage.settle()


@pytest.mark.usefixtures("morning_call")
async def test_it_fires_once_when_due_across_a_restart_and_can_set_itself_again(stage, group):
    assert await Timeline(stage.database).running_games() == 0
    await stage.wait(HOUR - MINUTE)
    await stage.restart()
    assert bot_messages(group) == []
    await stage.wait(2 * MINUTE)
    await stage.wait(HOUR)
    assert len(bot_messages(group)) == 1
    await stage.wait(DAY)
    assert len(bot_messages(group)) == 2


@pytest.mark.usefixtures("morning_call")
async def test_an_outage_does_not_put_it_off(stage, group):
    await stage.stop()
    stage.lose_time(2 * HOUR)
    await stage.start()
    await stage.wait(1)
    assert len(bot_messages(group)) == 1
    await stage.wait(DAY - HOUR + MINUTE)
    assert len(bot_messages(group)) == 2


@pytest.mark.logs_errors
@pytest.mark.usefixtures("morning_call")
async def test_one_that_fails_is_tried_again_an_hour_later(stage, group, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(FEATURES.timers, "morning", None)
        await stage.wait(HOUR + 2)
    assert bot_messages(group) == []
    await stage.wait(HOUR + 2)
    assert len(bot_messages(group)) == 1
