import pytest

from tests.kit.reading import all_text, last_text
from tgbot.rules.clock import HOUR, MINUTE


async def kinds(stage):
    return [move["kind"] for move in (await stage.record())["moves"]]


async def test_one_reminder_at_three_quarters_and_then_the_turn_passes(stage, group):
    first, second = await stage.game(2)
    await stage.wait(4.5 * HOUR - MINUTE)
    assert "هنوز نوبت توئه" not in first.has_seen
    await stage.wait(MINUTE + 2)
    assert "۱ ساعت و ۳۰ دقیقه دیگه، تا ۱۵:۰۰" in first.sees
    ask = first.find("❓")
    await stage.wait(1.5 * HOUR - MINUTE)
    assert await kinds(stage) == []
    await stage.wait(MINUTE)
    assert first.has_seen.count("هنوز نوبت توئه") == 1
    assert "نوبتش سوخت" in last_text(group)
    assert "نوبت توئه" in second.sees
    assert "مهلت اون نوبتت تموم شد" in await first.presses(*ask)


async def test_two_misses_in_a_row_put_a_player_out(stage, group):
    await stage.restart(turn_seconds=120)
    first, second, third = await stage.game(3)
    await stage.wait(122)
    await second.asks()
    await third.asks()
    await stage.wait(122)
    assert f"{first.person.name} دو نوبت پشت هم نیومد و حذف شد" in last_text(group)
    assert "هنوز نوبت توئه" not in first.has_seen


async def test_a_game_that_nobody_plays_is_abandoned(stage, group):
    await stage.game(2)
    for _ in range(3):
        await stage.wait(15 * HOUR)
    assert (await stage.record())["status"] == "abandoned"
    assert "بی‌برنده" in last_text(group)


@pytest.mark.usefixtures("every_move")
async def test_the_clock_stops_for_the_night_and_messages_are_silent(stage):
    await stage.wait_until("2026-01-05T22:00+03:30")
    first, second = await stage.game(2)
    assert "۱۴ ساعت دیگه، تا فردا ۱۲:۰۰" in first.sees
    assert not any(call.parameters.get("disable_notification") for call in stage.calls)
    await stage.wait_until("2026-01-06T05:00+03:30")
    stage.calls.clear()
    await first.asks()
    assert [c.parameters["disable_notification"] for c in stage.sent("sendMessage")] == [True] * 2
    assert "تا ۱۴:۰۰" in second.sees


async def test_a_far_deadline_has_a_solar_hijri_date(stage):
    await stage.wait_until("2026-01-05T20:00+03:30")
    first, _ = await stage.game(2, "۲۴ ساعت")
    assert "۴۰ ساعت دیگه، تا ۱۷ دی ساعت ۱۲:۰۰" in first.sees


async def test_a_group_in_berlin_plays_across_the_change_to_summer_time(stage, sara, group):
    await sara.says("/settings", group)
    for label in ("منطقهٔ زمانی", "برلین", "بازگشت", "ساعت سکوت", "۲۳", "۷"):
        await sara.taps(label, group)
    await stage.wait_until("2026-03-28T22:00+01:00")
    first, _ = await stage.game(2)
    assert "۱۳ ساعت دیگه، تا فردا ۱۲:۰۰" in first.sees
    await stage.wait_until("2026-03-29T11:59+02:00")
    assert await kinds(stage) == []
    await stage.wait_until("2026-03-29T12:01+02:00")
    assert await kinds(stage) == ["miss"]


@pytest.mark.usefixtures("every_move")
async def test_quiet_hours_can_be_turned_off(stage, sara, group):
    await sara.says("/settings", group)
    await sara.taps("ساعت سکوت", group)
    await sara.taps("بدون ساعت سکوت", group)
    await stage.wait_until("2026-01-06T01:00+03:30")
    stage.calls.clear()
    await stage.game(2)
    assert "۶ ساعت دیگه، تا ۰۷:۰۰" in all_text(group)
    assert not any(call.parameters.get("disable_notification") for call in stage.calls)


async def test_new_quiet_hours_reach_a_running_game_with_its_next_turn(stage, sara, group):
    await stage.wait_until("2026-01-05T22:00+03:30")
    first, second = await stage.game(2)
    await sara.says("/settings", group)
    await sara.taps("ساعت سکوت", group)
    await sara.taps("بدون ساعت سکوت", group)
    await first.asks()
    assert "۶ ساعت دیگه" in second.sees


async def test_a_move_and_its_deadline_arriving_together_make_one_move(stage):
    first, _ = await stage.game(2)
    await first.drafts_question()
    message, button = first.find("✅")
    await stage.wait(6 * HOUR - 30)
    stage.clock.jump(60)
    stage.world.tap(first.person, message, button["callback_data"])
    await stage.wait(1)
    assert await kinds(stage) == ["ask"]
