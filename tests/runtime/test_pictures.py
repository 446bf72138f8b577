import threading
from io import BytesIO

import pytest
from PIL import Image

from tests.kit.reading import bot_messages, fa, text_of
from tgbot.playground.errors import ApiError, bad_request
from tgbot.runtime.outbox import message_client
from tgbot.ui.pictures import drawing


def photos(chat):
    return [message["photo"][-1]["file_id"] for message in bot_messages(chat) if "photo" in message]


@pytest.mark.usefixtures("every_move")
async def test_the_deal_and_the_result_come_as_pictures_drawn_off_the_loop(
    stage, group, monkeypatch
):
    threads, draw = set(), drawing.draw
    monkeypatch.setattr(
        message_client, "draw", lambda p: threads.add(threading.current_thread()) or draw(p)
    )
    first, second = await stage.game(2)
    await first.guesses(second.code)
    assert [len(photos(chat)) for chat in (group, first.chat, second.chat)] == [2, 1, 1]
    assert {Image.open(BytesIO(jpeg)).width for jpeg in stage.world.state.photos.values()} == {800}
    assert threading.main_thread() not in threads


async def test_a_repeated_picture_is_sent_by_file_id_until_that_fails(stage):
    first, _ = await stage.game(2)
    await first.says("/hand")
    assert len(set(photos(first.chat))) == 1
    stage.world.state.photo_count = 0
    await first.says("/hand")
    assert isinstance(stage.sent("sendPhoto")[-1].parameters["photo"], bytes)


@pytest.mark.parametrize(
    "fault", [None, bad_request("IMAGE_PROCESS_FAILED"), ApiError(504, "Timeout")]
)
async def test_the_text_goes_alone_when_a_picture_fails(stage, monkeypatch, fault):
    if fault:
        stage.emulator.fault = lambda call: fault if call.method == "sendPhoto" else None
    else:
        monkeypatch.setattr(message_client, "draw", None)
    _, second = await stage.game(2)
    assert photos(second.chat) == []
    assert fa(*second.code) in text_of(second.latest)
