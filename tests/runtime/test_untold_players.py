"""A turn's clock never runs while it is the bot's fault that its player has not been told."""

import pytest

from tests.kit.faults import SENDS, WRITES, fail, handled, mend
from tests.kit.reading import all_text, bot_messages, find_button, last_text, text_of
from tests.kit.stage import until
from tgbot.games.service import clock
from tgbot.playground.emulator import RelayError, Unreachable
from tgbot.playground.errors import ApiError, too_many_requests
from tgbot.rules.clock import DAY, HOUR, MINUTE

BAD_GATEWAY = ApiError(502, "Bad Gateway")


async def kinds(stage):
    return [move["kind"] for move in (await stage.record())["moves"]]


async def first_asks_while_second_fails(stage, error):
    first, second = await stage.game(2)
    met = fail(stage, WRITES, error, chat=second.id)
    first.sends_tap(first.latest, f"ask!:{stage.game_id}:0:1.total.parity.0.n")
    await until(lambda: met)
    await handled(stage)
    return second


@pytest.mark.parametrize("start", ["a lobby", "a computer"])
async def test_a_game_whose_codes_cannot_be_sent_waits_for_them(stage, sara, group, start):
    if start == "a lobby":
        await stage.lobby(2)
    else:
        await sara.says("/start")
        await sara.taps("🤖")
    met = fail(stage, SENDS, BAD_GATEWAY)
    message, button = sara.find("▶️", group) if start == "a lobby" else sara.find("🤖 آسون")
    stage.world.tap(sara.person, message, button["callback_data"])
    await until(lambda: met)
    for _ in range(3):
        await stage.wait(DAY, settle=False)
    assert await kinds(stage) == []
    await mend(stage)
    await stage.wait(6 * HOUR - MINUTE)
    assert await kinds(stage) == []
    await stage.wait(2 * MINUTE)
    assert (await kinds(stage))[0] == "miss"


@pytest.mark.parametrize(
    "error",
    [BAD_GATEWAY, Unreachable(), too_many_requests(2 * HOUR + 5), RelayError(403, {"error": "no"})],
)
async def test_a_player_who_is_told_late_gets_the_whole_turn_and_its_true_deadline(stage, error):
    second = await first_asks_while_second_fails(stage, error)
    await stage.wait(2 * HOUR, settle=False)
    await mend(stage)
    assert "۱۷:۰۰" in second.sees
    assert "۱۵:۰۰" not in text_of(bot_messages(second.chat)[-1])
    await stage.wait(6 * HOUR - MINUTE)
    assert await kinds(stage) == ["ask"]
    await stage.wait(2 * MINUTE)
    assert await kinds(stage) == ["ask", "miss"]


async def test_the_wait_outlives_a_restart_and_brings_no_reminder(stage):
    second = await first_asks_while_second_fails(stage, too_many_requests(DAY))
    await stage.wait(5 * HOUR, settle=False)
    await stage.restart()
    await stage.wait(2 * HOUR, settle=False)
    stage.emulator.fault = lambda _: None
    await stage.wait(DAY)
    assert await kinds(stage) == ["ask"]
    assert [text_of(m).count("نوبت توئه") for m in bot_messages(second.chat)[-2:]] == [0, 1]


async def test_a_player_who_blocked_the_bot_is_timed_even_while_sends_fail(stage):
    second = await first_asks_while_second_fails(stage, BAD_GATEWAY)
    stage.world.set_blocked(second.person, True)
    await handled(stage)
    await stage.wait(6 * HOUR + 2, settle=False)
    assert await kinds(stage) == ["ask", "miss"]
    await mend(stage)


async def test_another_players_stuck_messages_do_not_stop_the_clock(stage):
    second = await first_asks_while_second_fails(stage, BAD_GATEWAY)
    second.sends_tap(second.latest, f"ask!:{stage.game_id}:1:0.total.parity.0.n")
    await handled(stage)
    first = next(friend for friend in stage.friends[:2] if friend is not second)
    await until(lambda: "نوبت توئه" in first.sees)
    notice = f"{stage.database.prefix}waiting:turn:{stage.game_id}:2"

    async def is_noted():
        return not await stage.database.command("EXISTS", notice)

    await until(is_noted)
    await stage.wait(6 * HOUR + 2, settle=False)
    assert await kinds(stage) == ["ask", "ask", "miss"]
    await mend(stage)


@pytest.mark.parametrize(("late", "notices"), [(2 * MINUTE, 0), (HOUR, 1)])
@pytest.mark.usefixtures("every_move")
async def test_only_the_late_card_is_corrected_and_others_hear_of_a_long_delay(
    stage, group, late, notices
):
    second = await first_asks_while_second_fails(stage, BAD_GATEWAY)
    stage.world.write(second.person, second.chat, "۳ ۵ ۹")
    await handled(stage)
    await stage.wait(late, settle=False)
    await mend(stage)
    assert find_button(bot_messages(second.chat)[-1], "✅")
    assert all_text(group).count("دیر به") == last_text(group).count("۱۶:۰۰") == notices


@pytest.mark.logs_errors
async def test_a_failure_after_the_sending_brings_no_copy(stage, monkeypatch):
    second = await first_asks_while_second_fails(stage, BAD_GATEWAY)
    monkeypatch.setattr(clock, "restart_clock", None)
    await stage.wait(MINUTE, settle=False)
    await mend(stage)
    assert second.has_seen.count("نوبت توئه") == 1
