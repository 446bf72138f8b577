"""Restarts, an unreachable Telegram, and a Redis that is away or full."""

import asyncio
import json

import pytest

from tests.kit.reading import all_text, bot_messages, fa, last_text
from tests.kit.redis_server import RedisServer
from tests.kit.stage import Stage, until
from tgbot.games.service import moves
from tgbot.playground.emulator import BlockPage, LostReply, Unreachable
from tgbot.playground.errors import ApiError
from tgbot.rules.clock import HOUR, MINUTE
from tgbot.runtime.botapi import client
from tgbot.runtime.botapi.client import TokenRejected
from tgbot.store.database import FORMAT, NewerData


async def kinds(stage):
    return [move["kind"] for move in (await stage.record())["moves"]]


def fail(stage, method, *errors):
    """The next calls of a method meet these errors, one each."""
    left = list(errors)
    stage.emulator.fault = lambda call: left.pop(0) if left and call.method == method else None


async def test_a_restart_at_every_step_of_a_wizard_loses_nothing(stage, group):
    first, second = await stage.game(2)
    for label in ("❓", "وسطی", "بزرگ‌تر از", fa(stage.table[0]), "✅"):
        await stage.restart()
        await first.taps(label)
    await stage.restart()
    await stage.wait(6 * HOUR + 2)
    assert await kinds(stage) == ["ask", "miss"]
    assert f"مهلت {second.person.name} تموم شد" in last_text(group)


@pytest.mark.parametrize("cause", ["the bot is down", "Telegram is unreachable"])
async def test_clocks_get_lost_time_back_and_waiting_updates_go_first(stage, cause):
    first, second = await stage.game(2)
    await stage.wait(5 * HOUR)
    if cause == "the bot is down":
        await stage.stop()
    else:
        stage.emulator.fault = lambda _: Unreachable()
        stage.world.updates.end_long_poll()
        await until(lambda: stage.calls[-1].error)
    message, button = first.find("❓")
    expired = stage.world.tap(first.person, message, button["callback_data"])
    stage.world.write(second.person, second.chat, "/rules")
    stage.lose_time(3 * HOUR)
    stage.emulator.fault = lambda _: None
    if cause == "the bot is down":
        await stage.start()

    await stage.wait(58 * MINUTE)
    assert (await kinds(stage), expired.answer) == ([], None)
    assert "قوانین" in second.sees
    assert "۲ دقیقه وقت داری" in await first.says("/games")
    await stage.wait(3 * MINUTE)
    assert await kinds(stage) == ["miss"]


async def test_no_deadline_fires_while_an_earlier_update_is_unhandled(stage, monkeypatch):
    first, _ = await stage.game(2)
    await first.drafts_question()
    gate, real = asyncio.Event(), moves.make_move

    async def slow_move(*arguments):
        await gate.wait()
        await real(*arguments)

    monkeypatch.setattr(moves, "make_move", slow_move)
    message, button = first.find("✅")
    stage.world.tap(first.person, message, button["callback_data"])
    await until(lambda: stage.waiting_in("inbox"))
    stage.clock.jump(7 * HOUR)
    polls = len(stage.sent("getUpdates"))
    await until(
        lambda: stage.world.updates.end_long_poll() or len(stage.sent("getUpdates")) > polls + 20
    )
    assert await kinds(stage) == []
    gate.set()
    await stage.settle()
    assert (await kinds(stage))[0] == "ask"


async def test_the_bot_starts_and_waits_for_telegram(stage, sara):
    await stage.stop()
    fail(
        stage, "getMe", Unreachable(), ApiError(502, "Bad Gateway"), BlockPage(404), BlockPage(200)
    )
    await stage.start()
    assert "قوانین" in await sara.says("/rules")


async def test_a_server_without_some_method_is_no_reason_to_stop(stage, sara):
    await stage.stop()
    stage.world.state.short_description = ""
    del stage.emulator.methods.by_name["setmydescription"]
    await stage.start()
    await until(lambda: stage.world.state.short_description)
    assert "قوانین" in await sara.says("/rules")


async def test_a_revoked_token_stops_the_bot(stage, sara, monkeypatch):
    monkeypatch.setattr(client, "DOUBT_SECONDS", 0.2)
    await sara.says("/rules")
    stage.world.token = "1:new"
    stage.world.updates.end_long_poll()
    with pytest.raises(TokenRejected):
        await stage.bots.pop()[-1]


async def test_a_repeated_update_is_handled_once(stage, sara):
    update = stage.world.write(sara.person, sara.chat, "/rules")
    await stage.settle()
    stage.world.updates.repeat(update)
    await stage.settle()
    assert len(bot_messages(sara.chat)) == 1


async def test_update_ids_may_start_again_lower(stage, sara):
    await sara.says("/rules")
    await stage.wait(8 * 24 * HOUR)
    stage.world.updates.next_id = 5
    assert "راهنما" in await sara.says("/help")


async def test_another_poller_only_delays_the_bot(stage, sara):
    await sara.says("/rules")
    await stage.world.updates.poll(None, 100, 0)
    assert "راهنما" in await sara.says("/help")
    assert any("terminated by other" in str(call.error) for call in stage.calls)


@pytest.mark.parametrize(
    "error", [ApiError(500, "Internal Server Error"), Unreachable(), LostReply(), BlockPage(403)]
)
@pytest.mark.usefixtures("every_move")
async def test_messages_survive_failed_sends_in_order(stage, group, error):
    first, second = await stage.game(2)
    await first.drafts_question()
    fail(stage, "sendMessage", error, error, error)
    await first.taps("✅")
    await second.guesses(first.code)
    assert await kinds(stage) == ["ask", "guess"]
    assert 0 < all_text(group).rindex("پرسید") < all_text(group).index("برنده شد")


async def test_a_failed_wizard_edit_never_overtakes_the_next(stage):
    first, _ = await stage.game(2)
    fail(stage, "editMessageText", LostReply(), ApiError(502, "Bad Gateway"))
    for detail in ("", "1.middle..."):
        first.sends_tap(first.latest, f"ask:{stage.game_id}:0:{detail}")
    await stage.settle()
    assert "زوجه؟" in first.buttons


async def test_a_move_counts_even_if_its_tap_is_too_old_to_answer(stage):
    first, _ = await stage.game(2)
    await first.drafts_question()
    message, button = first.find("✅")
    query = stage.world.tap(first.person, message, button["callback_data"])
    stage.clock.jump(60)
    await stage.settle()
    assert (query.answer, await kinds(stage)) == (None, ["ask"])


@pytest.mark.parametrize("trouble", ["killed", "full"])
async def test_nothing_is_confirmed_while_redis_is_in_trouble(tmp_path, trouble):
    with RedisServer(tmp_path) as redis:
        async with Stage(redis.url, over_http=True).running() as stage:
            first, _ = await stage.game(2)
            await first.drafts_question()
            redis.kill() if trouble == "killed" else redis.client.config_set("maxmemory", 1)
            message, button = first.find("✅")
            tap = stage.world.tap(first.person, message, button["callback_data"])
            await until(lambda: tap.update in stage.sent("getUpdates")[-1].result)
            polls = len(stage.sent("getUpdates"))
            # Long enough for a bot that confirms regardless to have done so many times over.
            with pytest.raises(TimeoutError):
                await until(lambda: len(stage.sent("getUpdates")) > polls, seconds=0.5)
            assert len(stage.world.updates.waiting) == 1

            redis.start() if trouble == "killed" else redis.client.config_set("maxmemory", 0)
            await until(lambda: "پرسید" in last_text(stage.group))
            assert await kinds(stage) == ["ask"]


@pytest.mark.logs_errors
async def test_an_update_that_keeps_failing_is_set_aside_with_an_apology(
    stage, monkeypatch, caplog
):
    first, _ = await stage.game(2)
    await first.drafts_question()
    with monkeypatch.context() as patch:
        patch.setattr(moves, "play_plans", None)
        assert "ببخشید" in await first.taps("✅")
    assert "after 3 tries" in caplog.text
    assert await kinds(stage) == []
    await first.taps("✅")
    assert await kinds(stage) == ["ask"]


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda _: b"\xff{", "خراب شده"),
        (lambda game: json.dumps(game | {"moves": ["1 miss"]}).encode(), "خراب شده"),
        (lambda game: json.dumps(game | {"format": FORMAT + 1}).encode(), "نسخهٔ جدیدتری"),
    ],
)
async def test_one_unreadable_game_is_kept_whole_and_harms_no_other(
    stage, redis_server, damage, message
):
    await stage.game(2)
    key, broken = f"{stage.database.prefix}game:{stage.game_id}", stage.game_id
    stored = damage(json.loads(redis_server.client.get(key)))
    first, second = await stage.game(2)
    redis_server.client.set(key, stored)

    assert message in await first.taps_data(f"open:{broken}:0:")
    assert "۱ بازی در جریان" in await first.says("/games")
    await stage.wait(6 * HOUR + 2)
    await second.guesses(first.code)
    assert "برنده شد" in last_text(stage.group)
    kept_at = key if "جدیدتری" in message else key.replace("game:", "damaged:game:")
    assert redis_server.client.get(kept_at) == stored


async def test_a_database_from_a_newer_version_stops_the_bot(stage, redis_server):
    await stage.stop()
    redis_server.client.set(stage.database.prefix + "format", FORMAT + 1)
    await stage.start()
    with pytest.raises(NewerData, match="upgrade the bot"):
        await stage.bots.pop()[-1]
    assert redis_server.client.get(stage.database.prefix + "format") == b"%d" % (FORMAT + 1)
