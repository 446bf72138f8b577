"""A lenient emulator would prove nothing."""

import asyncio

import aiohttp
import pytest

from tests.kit.spec import problems_with_call
from tests.kit.stage import Stage, until
from tgbot.playground.emulator import Call, Relay, Stall
from tgbot.playground.errors import ApiError
from tgbot.playground.flood import FloodControl


@pytest.fixture
async def telegram():
    """The emulator alone: the test is the bot."""
    stage = Stage("redis://127.0.0.1", over_http=True)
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


def test_edits_share_a_chats_limit_and_only_what_is_unasked_has_an_overall_one():
    flood = FloodControl()
    for chat in range(100, 200):
        flood.admit(chat, 0, is_reply=True)
    for chat in range(1, 28):
        flood.admit(chat, 0)
    for _ in range(3):
        flood.admit(50, 0)
    for chat, is_reply in ((50, True), (51, False)):
        with pytest.raises(ApiError, match="Too Many"):
            flood.admit(chat, 0, is_reply=is_reply)


async def test_a_short_flood_wait_is_sat_out_inside_the_call(telegram):
    telegram.emulator.methods.flood, telegram.emulator.sits_out = FloodControl((1, 1)), 8
    for _ in range(2):
        assert (await telegram.call("sendMessage", chat_id=-1001, text="hi"))["ok"]


async def test_a_stalled_send_outlives_its_caller_and_keeps_its_place(telegram):
    stalls = [Stall(0.3)]
    telegram.emulator.fault = lambda _: stalls.pop() if stalls else None
    first = asyncio.create_task(telegram.call("sendMessage", chat_id=-1001, text="first"))
    await until(lambda: not stalls)
    first.cancel()
    await telegram.call("sendMessage", chat_id=-1001, text="second")
    assert [message["text"] for message in telegram.group.messages.values()] == ["first", "second"]


async def test_a_relay_can_drop_a_json_body(telegram):
    telegram.emulator.relay = Relay(drops_json=True)
    assert (
        "is empty" in (await telegram.call("sendMessage", chat_id=-1001, text="x"))["description"]
    )


async def test_privacy_mode_passes_on_replies_and_commands_that_can_only_be_ours(telegram):
    world, group, sara = telegram.world, telegram.group, telegram.friends[0].person
    ours = group.post(0, world.bot, text="hi")
    assert world.write(sara, group, "/rules")
    group.post(0, {"id": 9, "is_bot": True, "first_name": "Other"}, text="hi")
    assert not world.write(sara, group, "/rules")
    assert world.write(sara, group, "/rules@BreakTheCodeBot")
    assert world.write(sara, group, "hi", reply_to_message=ours)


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


async def test_an_ephemeral_message_needs_its_receivers_recent_tap(telegram):
    sara, ali = (friend.person for friend in telegram.friends[:2])
    group = telegram.group
    card = (await telegram.call("sendMessage", chat_id=group.id, text="x"))["result"]
    query = telegram.world.tap(sara, card, "x").update["callback_query"]["id"]

    async def send(to):
        only_for = {"receiver_user_id": to.id, "callback_query_id": query}
        return await telegram.call(
            "sendMessage", chat_id=group.id, text="y", ephemeral_message_parameters=only_for
        )

    async def delete(owner):
        place = {"chat_id": group.id, "receiver_user_id": owner.id, "ephemeral_message_id": 1}
        return (await telegram.call("deleteEphemeralMessage", **place)).get("error_code")

    for _ in range(2):  # The id is used again.
        sent = (await send(sara))["result"]
        assert (sent["message_id"], sent["ephemeral_message_id"], len(group.messages)) == (0, 1, 1)
        assert [await delete(ali), await delete(sara), await delete(sara)] == [400, None, 400]
    assert not (await send(ali))["ok"]
    telegram.clock.jump(16)
    assert not (await send(sara))["ok"]
    telegram.emulator.methods.knows_ephemeral = False
    assert ((await send(sara))["result"]["message_id"], await delete(sara)) == (2, 404)


async def test_an_ephemeral_edit_takes_1024_characters_at_most(telegram):
    sara, group = telegram.friends[0].person, telegram.group
    group.members[telegram.world.bot["id"]] = "administrator"
    only_for = {"receiver_user_id": sara.id}
    await telegram.call(
        "sendMessage", chat_id=group.id, text="x", ephemeral_message_parameters=only_for
    )
    place = {"chat_id": group.id, "ephemeral_message_id": 1, **only_for}
    replies = [
        await telegram.call("editEphemeralMessageText", text="y" * n, **place) for n in (1024, 1025)
    ]
    assert [reply.get("description") for reply in replies] == [
        None,
        "Bad Request: MEDIA_CAPTION_TOO_LONG",
    ]
