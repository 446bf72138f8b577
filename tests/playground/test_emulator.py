"""A lenient emulator would prove nothing."""

import aiohttp
import pytest

from tests.kit.spec import problems_with_call
from tests.kit.stage import Stage
from tgbot.playground.emulator import Call
from tgbot.playground.flood import FloodControl


@pytest.fixture
async def telegram():
    """The emulator alone: the test is the bot."""
    stage = Stage("redis://127.0.0.1")
    async with stage.running(start=False), aiohttp.ClientSession() as session:

        async def call(method, **parameters):
            url = f"{stage.settings.bot_api_url}/bot{stage.world.token}/{method}"
            async with session.post(url, json=parameters) as response:
                return await response.json()

        stage.call = call
        yield stage
        stage.calls.clear()


def keyboard(*rows):
    return {"reply_markup": {"inline_keyboard": list(rows)}}


BUTTON = {"text": "x", "callback_data": "x"}


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"text": "🙂" * 2049}, "message is too long"),
        ({"text": " "}, "message text is empty"),
        ({"text": "a < b"}, "can't parse entities"),
        ({"text": "a & b"}, "can't parse entities"),
        ({"text": "<b>a"}, "can't parse entities"),
        ({"text": "<b>a</b>" * 101}, "ENTITIES_TOO_LONG"),
        (keyboard([BUTTON | {"style": "red"}]), "can't parse inline keyboard button"),
        (keyboard([BUTTON] * 9), "reply markup is too long"),
        (keyboard(*[[BUTTON]] * 101), "reply markup is too long"),
        (keyboard([BUTTON | {"callback_data": "ی" * 33}]), "BUTTON_DATA_INVALID"),
        (keyboard([{"text": "x", "url": "https://t.me/bot?start=a:b"}]), "BUTTON_URL_INVALID"),
        ({"chat_id": 5}, "chat not found"),
        ({"chat_id": 101}, "bot can't initiate conversation with a user"),
        ({"message_thread_id": 3}, "message thread not found"),
    ],
)
async def test_what_telegram_refuses_is_refused(telegram, changes, error):
    fine = {"chat_id": -1001, "text": "<b>" + "🙂" * 2048 + "</b>", "parse_mode": "HTML"}
    assert (await telegram.call("sendMessage", **fine))["ok"]
    assert error in (await telegram.call("sendMessage", **fine | changes))["description"]


async def test_edits_deletions_and_answers_have_their_limits(telegram):
    place = {"chat_id": -1001, "message_id": 1}
    sent = await telegram.call("sendMessage", chat_id=-1001, text="\u202bhi")
    assert (
        "not modified"
        in (await telegram.call("editMessageText", **place, text="hi"))["description"]
    )
    query = telegram.world.tap(telegram.friends[0].person, sent["result"], "x").update[
        "callback_query"
    ]
    too_long = await telegram.call(
        "answerCallbackQuery", callback_query_id=query["id"], text="x" * 201
    )
    assert not too_long["ok"]
    telegram.clock.jump(49 * 3600)
    assert (
        "too old"
        in (await telegram.call("answerCallbackQuery", callback_query_id=query["id"]))[
            "description"
        ]
    )
    assert "can't be deleted" in (await telegram.call("deleteMessage", **place))["description"]


async def test_updates_wait_until_confirmed_and_taps_only_150_seconds(telegram):
    sara = telegram.friends[0]
    update = telegram.world.write(sara.person, sara.chat, "hi")
    telegram.world.tap(sara.person, update["message"], "x")
    assert len((await telegram.call("getUpdates"))["result"]) == 2
    telegram.clock.jump(151)
    assert (await telegram.call("getUpdates"))["result"] == [update]
    assert (await telegram.call("getUpdates", offset=update["update_id"] + 1))["result"] == []


async def test_flooding_gets_429(telegram):
    telegram.emulator.methods.flood = FloodControl()
    replies = [await telegram.call("sendMessage", chat_id=-1001, text="hi") for _ in range(4)]
    assert [reply.get("parameters") for reply in replies] == [None, None, None, {"retry_after": 3}]


@pytest.mark.parametrize(
    "parameters",
    [
        {"chat_id": 1},
        {"chat_id": 1, "text": 5},
        {"chat_id": 1, "text": "x", "colour": "red"},
        {"chat_id": 1, "text": "x"} | keyboard([{"label": "x"}]),
        {"chat_id": 1, "text": "x", "disable_notification": "true"},
        {"chat_id": 1, "text": "x", "disable_web_page_preview": True},
    ],
)
def test_the_check_against_the_reference_notices_wrong_calls(parameters):
    assert problems_with_call(Call("sendMessage", parameters, 0))


@pytest.mark.parametrize(
    "call",
    [
        Call("sendLetter", {}, 0),
        Call("setMyCommands", {"commands": [], "scope": {"chat_id": 1}}, 0),
        Call("getMe", {}, 0, result={"id": 1, "is_bot": True}),
        Call("getUpdates", {}, 0, result=[{"update_id": "1"}]),
    ],
)
def test_the_check_against_the_reference_notices_wrong_methods_and_replies(call):
    assert problems_with_call(call)
