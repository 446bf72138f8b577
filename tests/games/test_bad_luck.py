"""An outage, a restart or a time zone costs nobody anything."""

import pytest

from tests.kit.duels import running
from tests.kit.modes import seek, sign_up
from tests.kit.reading import all_text, bot_messages, shows
from tgbot.rules.clock import DAY, HOUR, MINUTE


@pytest.fixture
def outage(stage, redis_server):
    async def lasting(seconds):
        """Redis's keys expire meanwhile, as they would."""
        await stage.stop()
        stage.lose_time(seconds)
        client = redis_server.client
        for key in client.keys("*"):
            if (left := client.ttl(key)) > 0:
                client.expire(key, left - seconds)
        await stage.start()
        await stage.wait(1)

    return lasting


async def streak_of_three(stage, friend):
    for _ in range(2):
        await friend.plays_daily()
        await stage.wait(DAY)
    await friend.plays_daily()


async def test_an_outage_costs_no_streak(stage, sara, ali, outage):
    await ali.plays_daily()
    await streak_of_three(stage, sara)
    await outage(3 * DAY)
    assert "۳ روز پشت هم" in await sara.says("/stats")
    for friend, length in ((sara, "۴"), (ali, "۱")):
        await friend.plays_daily()
        assert f"پشت هم: {length}" in friend.sees


async def test_nor_does_it_if_a_try_was_left_for_the_next_day(stage, sara, outage):
    await streak_of_three(stage, sara)
    await stage.wait(DAY)
    await sara.says("/daily")
    await stage.wait(16 * HOUR)
    await outage(2 * DAY)
    await sara.plays_daily()
    assert "پشت هم: ۴" in sara.sees


async def test_a_sign_up_gets_the_time_back_and_then_lapses_cleanly(stage, ali, group, outage):
    await sign_up(stage, 4)
    await outage(4 * DAY)
    await stage.wait(46 * HOUR)
    await ali.taps("🚪", group)
    assert "(۳ از ۶۴)" in all_text(group)
    await stage.wait(HOUR + MINUTE)
    assert "شروع نشد" in stage.friends[0].sees
    assert not shows(group, "🙋")


async def test_a_lobby_keeps_its_one_card(stage, ali, group, outage):
    await stage.lobby(1)
    await outage(3 * DAY)
    await ali.taps("🙋", group)
    assert all_text(group).count("سر میز (") == 1


@pytest.mark.parametrize("pace", ["سریع", "سر فرصت"])
async def test_a_place_in_the_queue_is_kept(stage, sara, ali, outage, pace):
    await seek(sara, pace=pace)
    await outage(3 * DAY)
    await seek(ali, pace=pace)
    assert len(await running(stage)) == 1


async def test_whoever_waited_is_told_when_the_rest_of_the_wait_is_over(stage, sara, outage):
    await seek(sara, pace="سر فرصت")
    await outage(3 * DAY)
    await stage.wait(DAY + MINUTE)
    assert "حریفی برات پیدا نشد" in sara.sees


async def mornings_in(stage, zone):
    await stage.friends[0].says(f"/settings {zone}", stage.group)
    await stage.friends[0].taps("هر صبح", stage.group)


def cards_posted(stage):
    posted = [call for call in stage.sent("sendMessage") if "try::0:" in str(call.parameters)]
    stage.calls.clear()
    return len(posted)


async def test_a_long_outage_does_not_turn_the_morning_card_off(stage, outage):
    await mornings_in(stage, "Tehran")
    await outage(10 * DAY)
    cards_posted(stage)
    await stage.wait(DAY + HOUR)
    assert cards_posted(stage) == 1


async def test_playing_after_tehrans_midnight_does_not_cancel_the_morning_card(stage, ali, group):
    await mornings_in(stage, "Los Angeles")
    await stage.wait_until("2026-01-05T13:00-08:00")
    await ali.taps("🗝", group)
    await ali.plays_daily()
    await stage.wait_until("2026-01-06T07:59-08:00")
    cards_posted(stage)
    await stage.wait(HOUR + MINUTE)
    assert cards_posted(stage) == 1
    assert "Ali: " in bot_messages(group)[-1]["text"].replace("\u2069", "")


@pytest.mark.parametrize(
    ("zone", "first"),
    [("Auckland", "2026-09-24T12:00+12:00"), ("Los Angeles", "2026-03-05T12:00-08:00")],
)
async def test_a_change_of_summer_time_skips_no_morning(stage, zone, first):
    """In Auckland, the morning moves across Tehran's midnight."""
    stage.group = stage.add_group(-2400)  # Its card comes 40 minutes past the hour.
    await stage.wait_until(first)
    await mornings_in(stage, zone)
    posted = []
    for _ in range(5):
        await stage.wait(18 * HOUR)
        for _ in range(6):
            await stage.wait(HOUR)
        posted.append(cards_posted(stage))
    assert posted == [1] * 5


async def test_edits_that_a_lock_refused_outlast_a_restart(stage, sara, group):
    await stage.lobby(1)
    group.locked = True
    await stage.wait(DAY + MINUTE)
    assert shows(group, "🙋")
    await stage.restart()
    group.locked = False
    await sara.says("/rules", group)
    assert not shows(group, "🙋")
