"""Time means what the player thinks."""

import pytest

from tests.kit.reading import bot_messages, last_text
from tgbot.rules.clock import HOUR


@pytest.mark.parametrize(
    ("typed", "deadline"),
    [
        ("GMT+3", "۱۴:۳۰ به وقت UTC+3"),
        ("UTC+4:30", "۱۶:۰۰ به وقت UTC+4:30"),
        ("تهران", "۱۵:۰۰ به وقت تهران"),
        ("توکیو", "۲۰:۳۰ به وقت توکیو"),
        ("Etc/GMT-5", "۱۶:۳۰ به وقت UTC+5"),
    ],
)
async def test_a_groups_deadline_is_in_its_zone_and_names_it(stage, sara, group, typed, deadline):
    await sara.says("/settings Kabul", group)
    await sara.says(f"/settings {typed}", group)
    first, _ = await stage.game(2)
    assert deadline in last_text(group)
    assert deadline in first.sees


async def test_a_player_who_chose_a_zone_reads_deadlines_in_it(stage, sara, ali, group):
    for friend in (sara, ali):
        assert "برلین" in await friend.says("/settings berlin")
    first, _ = await stage.game(2)
    assert "تا ۱۴:۰۰\n" in first.sees
    assert "تا ۱۴:۰۰\n" in await first.says("/start open_")
    assert "۱۶:۳۰ به وقت تهران" in last_text(group)


async def test_without_a_group_each_clock_stops_for_its_own_players_night(stage, sara, ali):
    await ali.says("/settings")
    for label in ("منطقهٔ زمانی", "تورنتو", "بازگشت", "ساعت سکوت", "۲۳", "۷"):
        await ali.taps(label)
    await stage.invite(sara, ali)
    await sara.taps("▶️")
    first, second = stage.seated_in(await stage.record())
    cards = {first: first.sees}
    await first.asks()
    cards[second] = second.sees
    assert "۶ ساعت دیگه، تا ۱۵:۰۰ به وقت تهران" in cards[sara]
    assert "۱۲ ساعت و ۳۰ دقیقه دیگه، تا ۱۳:۰۰" in cards[ali]
    silent = {
        call.parameters["chat_id"]
        for call in stage.sent("sendPhoto")
        if call.parameters.get("disable_notification")
    }
    assert silent == {ali.id}


async def private_duel(stage, sara, ali):
    """With Ali on turn."""
    await stage.invite(sara, ali)
    await sara.taps("▶️")
    if stage.seated_in(await stage.record())[0] is sara:
        await sara.asks()


async def test_a_players_city_is_not_shown_to_their_opponent(stage, sara, ali):
    await ali.says("/settings Yerevan")
    await private_duel(stage, sara, ali)
    assert "۱۵:۰۰ به وقت تهران" in await sara.says("/board")


async def test_a_change_of_zone_does_not_silence_a_clock_that_is_running(stage, sara, ali):
    await ali.says("/settings Tehran")
    await private_duel(stage, sara, ali)
    await ali.says("/settings Los Angeles")
    stage.calls.clear()
    await stage.wait(5 * HOUR)
    (reminder,) = (c for c in stage.sent("sendMessage") if c.parameters["chat_id"] == ali.id)
    assert "disable_notification" not in reminder.parameters


async def test_quiet_hours_alone_choose_no_zone_and_cannot_stall_a_game(stage, sara, ali, group):
    await sara.says("/settings Berlin", group)
    for friend in (sara, ali):
        await friend.says("/settings")
        for label in ("ساعت سکوت", "۲۰"):
            await friend.taps(label)
        assert "حداکثر ۱۲ ساعت" in await friend.taps("۹")
        assert await friend.taps("۸") == ""
    first, _ = await stage.game(2)
    assert "به وقت برلین" in first.sees


@pytest.mark.parametrize(
    ("moment", "zone"),
    [("2026-01-21T00:30+03:30", "Toronto"), ("2026-01-20T22:00+03:30", "Sydney")],
    ids=["back into the last month", "on into the next"],
)
async def test_a_change_of_zone_wipes_no_months_table(stage, sara, group, moment, zone):
    await stage.wait_until(moment)
    for games in "۱۲":
        first, second = await stage.game(2)
        await first.guesses(second.code)
        await sara.says(f"/settings {zone}", group)
        assert f"از {games} بازی" in await sara.says("/top", group)
    await stage.wait(3 * HOUR)
    assert "بهمن" in await sara.says("/top", group)


async def test_each_example_is_isolated_whole_and_works(sara, group):
    await sara.says("/settings", group)
    await sara.taps("منطقهٔ زمانی", group)
    for line in bot_messages(group)[-1]["text"].splitlines()[-2:]:
        assert line.startswith("\u200f\u2068/settings ")
        assert line.endswith("\u2069")
        assert line[2:-1].split()[1] in await sara.says(line[2:-1], group)


async def test_while_the_list_of_zones_is_open_a_place_needs_no_command(sara):
    assert "نفهمیدم" in await sara.says("پاریس")
    await sara.says("/settings")
    await sara.taps("منطقهٔ زمانی")
    assert "Europe/Paris" in await sara.says("پاریس")
    assert "نفهمیدم" in await sara.says("برلین")
