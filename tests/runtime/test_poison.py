"""Nothing that fails stays in a queue."""

import pytest

from tests.kit.faults import counted, post
from tests.kit.reading import all_text
from tgbot.chat.context import UpdateContext
from tgbot.deduction.computer import STRATEGIES
from tgbot.rules.clock import HOUR, MINUTE
from tgbot.rules.player import Level
from tgbot.runtime.outbox.message_client import MessageClient


@pytest.mark.parametrize("data", [5, 1.5, True, None, ["ask"], {"a": 1}])
async def test_a_tap_whose_data_is_no_text_is_refused_and_holds_up_no_deadline(stage, data):
    first, _ = await stage.game(2)
    assert await first.forges(data, first.latest) == await first.forges("nonsense", first.latest)
    await stage.wait(6 * HOUR + 2)
    assert len((await stage.record())["moves"]) == 1
    stage.calls.clear()  # The emulator's own replies broke the reference, on purpose.


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    [{"from": 5}, {"from": {"id": [1]}}, {"from": {"id": 101, "first_name": 5}}, {"text": None}],
)
async def test_an_update_of_any_wrong_shape_leaves_the_inbox(stage, sara, damage):
    message = sara.chat.post(1, sara.person.to_json(), text="/rules")
    stage.world.updates.add("message", message | damage)
    stage.world.updates.add("my_chat_member", {"chat": message["chat"]} | damage)
    assert "راهنما" in await sara.says("/help")
    stage.calls.clear()


@pytest.mark.logs_errors
async def test_an_update_leaves_the_inbox_even_if_the_apology_fails(stage, sara, monkeypatch):
    await sara.says("/start")
    with monkeypatch.context() as patch:
        patch.setattr(UpdateContext, "__init__", None)
        assert await sara.taps("🤖") == ""
    assert "راهنما" in await sara.says("/help")


@pytest.mark.logs_errors
async def test_a_message_that_the_bot_itself_fails_on_is_set_aside(stage, sara, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(MessageClient, "send", None)
        await post(stage, [sara])
        await stage.settle()
    assert "راهنما" in await sara.says("/help")
    assert (counted(stage, "set_aside"), counted(stage, "sent")) == (1, 1)


@pytest.mark.logs_errors
async def test_a_failed_computer_move_is_told_once_and_tried_again(stage, sara, monkeypatch):
    await sara.says("/start")
    with monkeypatch.context() as patch:
        patch.setitem(STRATEGIES, Level.EASY, None)
        await sara.taps_data("solo::0:easy")
        if "❓" in "".join(sara.buttons):
            await sara.asks()
        made = len((await stage.record())["moves"])
        for _ in range(3):
            await stage.wait(MINUTE + 1)
        await stage.restart()
        assert len((await stage.record())["moves"]) == made
    await stage.wait(11 * MINUTE)
    assert (await stage.record())["moves"][made]["kind"] == "ask"
    assert (all_text(sara.chat).count("به مشکل خورد"), "نوبت توئه" in sara.sees) == (1, True)
