import pytest

from tests.kit.reading import last_text
from tgbot.rules.clock import HOUR


async def deadline(stage):
    return (await stage.record())["deadline"]


async def test_opponents_are_offered_to_give_time_and_one_can_once_in_a_turn(stage, group):
    first, second, third = await stage.game(3)
    before = await deadline(stage)
    await stage.wait(4.5 * HOUR + 5)
    assert "داره تموم می‌شه" in second.sees
    await second.taps("⏳")
    assert await deadline(stage) == pytest.approx(before + 6 * HOUR, abs=2)
    assert f"{second.person.name} به {first.person.name} ۶ ساعت بیشتر وقت داد" in first.sees
    assert "۲۱:۰۰" in last_text(group)
    assert "یه بار وقت اضافه گرفته" in await third.taps("⏳")
    await stage.wait(7 * HOUR)
    assert (await stage.record())["moves"] == []
    assert second.has_seen.count("داره تموم می‌شه") == 0
    await stage.wait(HOUR)
    assert [move["kind"] for move in (await stage.record())["moves"]] == ["miss"]


async def test_a_waiting_card_gives_time_after_asking_even_with_a_short_clock(stage, group):
    _, second = await stage.game(2, "۲ دقیقه")
    before = await deadline(stage)
    await second.taps("🕹", group)
    await second.taps_panel("⏳")
    assert await deadline(stage) == before
    await second.taps_panel("✅")
    assert await deadline(stage) == pytest.approx(before + 120, abs=2)


async def test_nobody_gives_time_to_themselves_from_outside_or_for_a_turn_that_is_over(
    stage, group
):
    first, second = await stage.game(2)
    data, before = f"extend!:{stage.game_id}:0:", await deadline(stage)
    assert "کسی نیست" in await first.taps_data(data)
    assert "توی این بازی نیستی" in await stage.friends[4].taps_data(data, group)
    assert await deadline(stage) == before
    await first.asks()
    assert "کسی نیست" in await first.taps_data(data)
    assert "کسی نیست" in await second.taps_data(data)
