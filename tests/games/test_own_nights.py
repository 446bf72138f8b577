from datetime import datetime
from random import Random

import pytest

from tests.kit.reading import all_text, bot_messages, labels_of, last_text
from tgbot.rules.clock import DAY, HOUR, QuietHours, offset_zone, overlap
from tgbot.rules.turn_clock import TurnClock
from tgbot.util.zones import REGIONS, find_zone

WHERE, MOVE = "کجایی؟", "کارت وسطیت زوجه؟"


async def deadline(stage, zone="Asia/Tehran"):
    return f"{QuietHours(zone=zone).local((await stage.record())['deadline']):%a %H:%M}"


def is_silent(stage, friend):
    *_, last = (c for c in stage.sent("sendMessage") if c.parameters["chat_id"] == friend.id)
    return bool(last.parameters.get("disable_notification"))


async def test_a_groups_game_keeps_each_players_own_night(stage, group):
    first, second = await stage.game(2)  # Half past midnight in Toronto.
    await second.taps("جای دیگه")
    await second.taps("تورنتو")
    await first.plays(MOVE)
    assert is_silent(stage, second)
    assert await deadline(stage, "America/Toronto") == "Mon 14:00"
    assert "تورنتو" not in all_text(group) + first.has_seen
    await stage.wait_until("2026-01-05T20:00+03:30")
    await second.plays(MOVE)
    assert not is_silent(stage, first)
    assert await deadline(stage) == "Tue 10:00"


async def test_the_first_answer_saves_the_running_turn_and_later_changes_wait_for_the_next(stage):
    first, _ = await stage.game(2)
    for label in ("جای دیگه", "آمریکا", "ونکوور"):
        await first.taps(label)
    assert await deadline(stage, "America/Vancouver") == "Mon 11:30"
    await first.says("/settings Berlin")
    assert await deadline(stage, "America/Vancouver") == "Mon 11:30"


async def test_iran_takes_one_tap_and_leaves_the_turn_card_in_place(stage):
    first, _ = await stage.game(2)
    assert "تهران" in await first.taps("ایرانم")
    assert "نوبت توئه" in last_text(first.chat)
    await stage.wait(6 * HOUR + 5)
    assert first.has_seen.count(WHERE) == 1


async def test_the_question_comes_in_the_first_slow_game_and_again_after_a_missed_turn(stage, sara):
    await stage.game(2, "۲ دقیقه")
    await sara.plays("/resign")
    assert WHERE not in sara.has_seen
    await stage.game(2)
    await sara.plays("/resign")
    first, second = await stage.game(2)
    assert sara.has_seen.count(WHERE) == 1
    await stage.wait(6 * HOUR + 5)
    assert WHERE in first.sees
    assert "📍 ایرانم" in labels_of(bot_messages(first.chat)[-1])
    assert second.has_seen.count(WHERE) == 1


def test_every_zone_on_a_button_is_known():
    zones = " ".join(REGIONS.values()).split()
    assert [find_zone(zone) for zone in zones] == zones


@pytest.mark.parametrize("seed", range(20))
def test_no_change_of_zone_or_hours_stops_a_clock_for_over_twelve_hours_in_a_day(seed):
    random, now, stops = Random(seed), datetime.fromisoformat("2026-03-01T00:00Z").timestamp(), []
    for _ in range(100):
        start = random.randrange(24)
        hours = start, (start + random.randint(6, 12)) % 24
        quiet = QuietHours(*hours, offset_zone(60 * random.randint(-12, 12)))
        clock = TurnClock(HOUR, quiet).limited(now, stops)
        end = now + random.choice([1, random.random()]) * (clock.after(now, HOUR) - now)
        stops, now = [*stops, *clock.stops(now, end)], end
    assert len(stops) > 5
    assert max(overlap(stops, end - DAY, end) for _, end in stops) <= 12 * HOUR + 1


def test_unchanged_hours_are_never_cut_short():
    clock, now = TurnClock(HOUR, QuietHours(20, 8)), 1_800_000_000
    for start in range(now, now + 2 * DAY, HOUR):
        assert clock.limited(start, clock.stops(start - 2 * DAY, start)) == clock


async def test_moving_ones_night_after_sleeping_through_one_gains_only_up_to_twelve_hours(stage):
    first, second = await stage.game(2, "۱ ساعت")
    await first.says("/settings UTC-5:30")  # It is midnight there.
    await stage.wait(8 * HOUR)
    await first.says("/settings UTC+10:30")  # And now there.
    await first.plays(MOVE)
    await second.plays(MOVE)
    assert (await stage.record())["deadline"] == pytest.approx(stage.clock.now() + HOUR, abs=60)


async def test_saying_where_one_is_never_brings_the_deadline_forward(stage, sara, group):
    await sara.says("/settings Toronto", group)
    first, _ = await stage.game(2)
    before = (await stage.record())["deadline"]
    await first.taps("ایرانم")
    assert (await stage.record())["deadline"] == pytest.approx(before, abs=2)


async def test_an_old_button_for_iran_does_not_undo_a_later_choice(stage):
    first, _ = await stage.game(2)
    await first.says("/settings Toronto")
    assert "تورنتو" in await first.taps("ایرانم")


async def test_a_forgotten_players_zone_stays_in_no_game(stage, redis_server):
    first, _ = await stage.game(2)
    await first.says("/settings Toronto")
    await first.plays("/forgetme")
    assert "Toronto" not in stage.stored(redis_server)
