"""Relays, stalls, and answers in words that nobody has listed."""

import asyncio

import pytest

from tests.kit.faults import SENDS, WRITES, counted, fail, hurry, mend, post
from tests.kit.reading import all_text, bot_messages, fa, last_text, text_of
from tests.kit.redis_server import free_port
from tests.kit.stage import until
from tgbot.chat.profiles import User
from tgbot.playground.emulator import Relay, RelayError, Stall
from tgbot.playground.errors import ApiError, bad_request, forbidden, too_many_requests
from tgbot.rules.clock import MINUTE
from tgbot.runtime import retries
from tgbot.runtime.botapi import client
from tgbot.runtime.botapi.transport import Transport
from tgbot.runtime.inbox.receiver import WebhookRefused
from tgbot.store.transaction import Transaction

FASTER = 100


def telegram_like(code, description, **more):
    return RelayError(code, {"ok": False, "error_code": code, "description": description} | more)


RELAY_ERRORS = [
    RelayError(200, {"ok": False, "error_code": 502}),
    RelayError(200, {"ok": False}),
    RelayError(200, {"status": "error"}),
    RelayError(200, "ok"),
    RelayError(403, {"ok": False, "error": "Forbidden"}),
    RelayError(403, {"ok": "false", "error_code": "403", "description": ["no"]}),
    RelayError(404, {"detail": "Not Found"}),
    telegram_like(400, "Bad Request"),
    telegram_like(400, "chat not found in the allow list"),
    telegram_like(400, "Logged out"),
    telegram_like(400, "Bad Request: chat_id is empty"),
    telegram_like(401, "Unauthorized"),
    telegram_like(401, "Missing relay key"),
    telegram_like(403, "Forbidden"),
    telegram_like(403, "Forbidden: this user is blocked by the relay"),
    telegram_like(429, "Too Many Requests", parameters={"retry_after": "soon"}),
    telegram_like(502, "Bad Gateway", parameters={"migrate_to_chat_id": -7}),
]


async def is_reachable(stage, friend):
    return (await Transaction(stage.database, 0).get(User, friend.id)).reachable


@pytest.mark.parametrize("error", RELAY_ERRORS, ids=lambda error: str(error.body))
async def test_a_relays_error_is_waited_out_and_says_nothing_of_a_user_or_chat(stage, group, error):
    first, second = await stage.game(2)
    await first.drafts_question()
    fail(stage, ("getUpdates",), error, times=1)
    await first.says("/games")
    met = fail(stage, SENDS, error, times=4)
    await first.taps("✅")
    assert (len(met), "پرسید" in last_text(group), "نوبت توئه" in second.sees) == (4, True, True)
    assert (await is_reachable(stage, second), (await stage.match()).display.is_lost) == (
        True,
        False,
    )


@pytest.mark.parametrize("error", [bad_request("upstream is away"), forbidden("over quota")])
async def test_a_relay_that_refuses_every_send_in_telegrams_manner_loses_nothing(
    stage, sara, group, error
):
    await stage.lobby(2)
    met = fail(stage, SENDS, error)
    stage.world.write(sara.person, group, "/begin")
    started = stage.clock.now()
    await hurry(stage, lambda: len(met) > 30 and stage.clock.now() > started + MINUTE)
    await mend(stage)
    assert all("کد تو" in player.has_seen for player in stage.friends[:2])
    assert (counted(stage, "undeliverable"), "🔌" in sara.has_seen + all_text(group)) == (0, False)


@pytest.mark.parametrize("relay", [Relay(always_200=True), Relay(drops_json=True)])
async def test_a_game_is_played_through_an_odd_relay(stage, group, relay):
    stage.emulator.relay = relay
    await stage.restart()
    first, second = await stage.game(2)
    second.person.blocked_bot = True
    await first.drafts_question()
    fail(stage, SENDS, too_many_requests(1), chat=group.id, times=1)
    await first.taps("✅")
    assert ("پرسید" in all_text(group), "نمی‌رسه" in last_text(group)) == (True, True)


async def test_every_character_survives_the_form(stage, sara, group):
    sara.person.name = "a+b &c=%41;#؟🙂"
    await stage.lobby(1)
    assert sara.person.name in last_text(group)


@pytest.mark.parametrize("body", [{"ok": True}, {"ok": True, "result": {"message_id": None}}])
async def test_a_success_without_its_message_is_not_sent_again(stage, body):
    await stage.lobby(2)
    met = fail(stage, SENDS, RelayError(200, body))
    await stage.friends[0].taps("شروع بازی", stage.group)
    assert len(met) == 4


@pytest.mark.parametrize("result", [True, [5], [{"update_id": "1"}], [{"update_id": 2**80}]])
async def test_updates_of_the_wrong_shape_stop_nothing(stage, sara, result):
    met = fail(stage, ("getUpdates",), RelayError(200, {"ok": True, "result": result}), times=2)
    stage.world.updates.end_long_poll()
    await until(lambda: met)
    assert "قوانین" in await sara.says("/rules")


@pytest.mark.parametrize(("stall", "copies"), [(60, 1), (200, 2)])
@pytest.mark.parametrize(("command", "words"), [("/rules", "قوانین"), ("/hand", "کد تو")])
async def test_a_stalled_send_arrives_twice_at_most(
    stage, monkeypatch, stall, copies, command, words
):
    first, _ = await stage.game(2)
    first.chat.messages.clear()
    exchange = Transport.exchange

    async def on_a_faster_clock(transport, url, body, seconds, *more):
        if not url.endswith(SENDS):
            return await exchange(transport, url, body, seconds, *more)
        try:
            return await exchange(transport, url, body, seconds / FASTER, *more)
        except Exception:
            stage.clock.jump(seconds)
            raise

    monkeypatch.setattr(Transport, "exchange", on_a_faster_clock)
    fail(stage, SENDS, Stall(stall / FASTER - 0.3), times=1)
    await first.says(command)
    assert sum(words in text_of(message) for message in bot_messages(first.chat)) == copies


async def test_a_relay_that_gives_up_on_a_stalled_send_is_not_asked_again_at_once(stage, sara):
    tried_at = []

    def time_out_after_four_seconds(call):
        if call.method == "sendMessage":
            tried_at.append(stage.clock.now())
            if tried_at[-1] < tried_at[0] + 60:
                stage.clock.jump(4)
                return ApiError(504, "Gateway Timeout")
        return None

    stage.emulator.fault = time_out_after_four_seconds
    stage.world.write(sara.person, sara.chat, "/rules")
    await hurry(stage)
    assert (len(tried_at), "قوانین" in sara.sees) == (2, True)


@pytest.mark.parametrize("words", ["CHAT_GUEST_SEND_FORBIDDEN", "SOMETHING_NEW", "no, thanks"])
async def test_news_that_a_group_refuses_in_any_words_goes_to_the_players(stage, group, words):
    first, second, third = await stage.game(3)
    await first.drafts_question(second)
    sent, calls = counted(stage, "sent"), len(stage.calls)
    fail(stage, WRITES, bad_request(words), chat=group.id)
    await first.taps("✅")
    assert "پرسید" in third.sees
    taken = [c for c in stage.calls[calls:] if c.method in WRITES[:3] and c.error is None]
    assert (counted(stage, "undeliverable"), counted(stage, "sent") - sent) == (1, len(taken))


@pytest.mark.parametrize("own", [bad_request("USER_BOT_TO_BOT_DISABLED"), too_many_requests(5)])
async def test_however_telegram_refuses_a_send_to_the_bot_itself_no_chat_is_stuck(stage, sara, own):
    faults = {sara.id: bad_request("SOMETHING_NEW"), stage.world.bot["id"]: own}
    stage.emulator.fault = lambda call: faults.get(call.parameters.get("chat_id"))
    await sara.says("/rules")
    assert counted(stage, "undeliverable") == 1


async def test_a_relays_request_ids_do_not_pass_for_other_words(stage, sara):
    def refuse(call):
        is_refused = call.method == "sendMessage" and len(stage.calls) < 10
        return bad_request(f"upstream failed, request f{len(stage.calls)}") if is_refused else None

    await stage.settle()
    stage.calls.clear()
    stage.emulator.fault = refuse
    assert "قوانین" in await sara.says("/rules")
    assert sara.buttons


async def test_unknown_words_that_come_only_once_are_not_believed(stage, group):
    first, _ = await stage.game(2)
    await first.drafts_question()
    fail(stage, SENDS, bad_request("upstream is away"), chat=group.id, times=1)
    await first.taps("✅")
    assert ("پرسید" in last_text(group), (await stage.match()).display.is_lost) == (True, False)


async def test_unknown_words_in_a_private_chat_are_no_block(stage, sara):
    await sara.says("/start")
    fail(stage, SENDS, bad_request("SOMETHING_NEW"), chat=sara.id)
    await sara.says("/rules")
    assert (counted(stage, "undeliverable"), await is_reachable(stage, sara)) == (1, True)


async def test_an_unknown_403_is_believed_once_it_has_lasted(stage, sara):
    await sara.says("/start")
    met = fail(stage, SENDS, forbidden("something new"), chat=sara.id)
    stage.world.write(sara.person, sara.chat, "/rules")
    await hurry(stage)
    assert met[-1].at - met[0].at >= 29
    assert (counted(stage, "undeliverable"), await is_reachable(stage, sara)) == (1, True)


async def test_a_turn_card_refused_in_unknown_words_is_told_to_the_game(stage, group):
    first, second = await stage.game(2)
    await first.drafts_question()
    fail(stage, SENDS, bad_request("SOMETHING_NEW"), chat=second.id)
    await first.taps("✅")
    assert "نمی‌رسه" in last_text(group)
    await mend(stage)
    second.chat.messages.clear()
    await second.says("/games")
    assert fa(*second.code) in second.has_seen


async def test_an_empty_message_holds_up_nothing(stage, sara):
    await post(stage, [sara], lambda _: " ")
    assert "قوانین" in await sara.says("/rules")
    stage.calls.clear()


async def test_a_message_that_telegram_cannot_parse_goes_as_plain_text(stage):
    first, second = await stage.game(2)
    await first.drafts_question()
    fail(stage, SENDS, bad_request("can't parse entities"), chat=second.id, times=1)
    await first.taps("✅")
    assert (fa(*second.code) in second.sees, second.buttons) == (True, [])
    stage.calls[:] = [call for call in stage.calls if not call.error]


@pytest.mark.parametrize(
    "method", ["getMe", "getUpdates", "setMyCommands", "answerCallbackQuery", "editMessageText"]
)
async def test_a_passing_401_stops_nothing(stage, sara, method, caplog):
    await sara.says("/start")
    await stage.stop()
    met = fail(stage, (method,), ApiError(401, "Unauthorized"), times=2)
    await stage.start()
    first, _ = await stage.game(2)
    await first.asks()
    assert (len(met), len((await stage.record())["moves"])) == (2, 1)
    assert stage.world.token not in caplog.text


async def test_a_404_at_an_address_that_has_worked_is_waited_out_by_name(
    stage, sara, caplog, monkeypatch
):
    monkeypatch.setattr(client, "DOUBT_SECONDS", 0)
    await sara.says("/start")
    await stage.stop()
    met = fail(stage, ("getMe",), ApiError(404, "Not Found"), times=2)
    monkeypatch.setattr(retries, "LOG_EVERY_SECONDS", 0)
    await stage.start()
    assert "قوانین" in await sara.says("/rules")
    assert (len(met), "BOT_API_URL" in caplog.text) == (2, True)


@pytest.mark.parametrize(
    ("url", "reason"), [("http://bot.invalid/", "HTTPS URL"), ("https://bot.invalid:81/", "ports")]
)
async def test_a_refused_webhook_stops_the_bot_with_telegrams_reason(stage, url, reason):
    await stage.restart(webhook_url=url, webhook_secret="s", port=free_port())
    with pytest.raises(WebhookRefused, match=f"(?i)WEBHOOK_URL.*{reason}"):
        await asyncio.wait_for(stage.bots.pop()[-1], 20)


async def test_a_passing_failure_to_look_up_the_webhooks_name_does_not(stage, sara):
    words = "bad webhook: Failed to resolve host: Temporary failure in name resolution"
    met, port = fail(stage, ("setWebhook",), bad_request(words), times=1), free_port()
    await stage.restart(webhook_url=f"http://127.0.0.1:{port}/", webhook_secret="s", port=port)
    await until(lambda: stage.world.updates.webhook_url)
    assert ("قوانین" in await sara.says("/rules"), len(met)) == (True, 1)


@pytest.mark.parametrize("words", ["upstream is away", "bad webhook: Failed to resolve host"])
async def test_nor_does_any_refusal_of_a_webhook_that_has_worked(stage, sara, words):
    port = free_port()
    await stage.restart(webhook_url=f"http://127.0.0.1:{port}/", webhook_secret="s", port=port)
    await until(lambda: stage.sent("getWebhookInfo"))
    met = fail(stage, ("getWebhookInfo", "setWebhook"), bad_request(words), times=2)
    await hurry(stage, lambda: len(stage.sent("setWebhook")) == 2)
    assert ("قوانین" in await sara.says("/rules"), len(met)) == (True, 2)
