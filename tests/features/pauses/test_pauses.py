import pytest

from tests.kit.modes import begun
from tests.kit.reading import all_text
from tgbot.rules.clock import DAY, HOUR

PAUSED, RESUMED = "مهلت‌ها متوقفه", "دوباره راه"


async def hours_left(stage):
    return pytest.approx(((await stage.record())["deadline"] - stage.clock.now()) / HOUR, abs=0.01)


async def test_a_pause_stops_the_clock_names_the_admin_and_gives_back_what_was_left(
    stage, sara, ali, group
):
    first, second = await stage.game(2)
    await stage.wait(2 * HOUR)
    assert "ادمین" in await ali.says("/pause", group)
    assert "سارا مهلت‌های گروه رو متوقف کرد" in await sara.says("/pause", group)
    assert PAUSED in all_text(group)
    assert all(PAUSED in player.sees for player in (first, second))
    await stage.wait(2 * DAY)
    stage.lose_time(DAY)
    await stage.wait(1)
    assert [(await stage.record())[key] for key in ("deadline", "moves")] == [None, []]
    assert RESUMED in await sara.says("/resume", group)
    assert await hours_left(stage) == 4
    assert PAUSED not in all_text(group)
    assert all(RESUMED in player.sees for player in (first, second))


async def test_moves_and_new_games_in_a_pause_get_a_whole_turn_after_it(stage, sara, group):
    await sara.says("/pause", group)
    first, _ = await stage.game(2)
    await stage.wait(DAY)
    await first.asks()
    await stage.wait(DAY)
    await sara.says("/resume", group)
    assert await hours_left(stage) == 6


async def test_a_nearly_spent_clock_gets_a_quarter_of_a_turn(stage, sara, group):
    await stage.game(2)
    await stage.wait(5.9 * HOUR)
    await sara.says("/pause", group)
    await sara.says("/resume", group)
    assert await hours_left(stage) == 1.5


async def test_a_pause_ends_by_itself_after_fourteen_days_in_thirty(stage, sara, group):
    await sara.says("/pause", group)
    await stage.wait(4 * DAY)
    await sara.says("/resume", group)
    first, _ = await stage.game(2)
    await sara.says("/pause", group)
    await stage.wait(10 * DAY - 60)
    assert "توقف تموم شد" not in first.sees
    await stage.wait(120)
    assert "توقف تموم شد" in first.sees
    assert await hours_left(stage) == 6
    assert "مال شما تموم شده" in await sara.says("/pause", group)
    await stage.wait(17 * DAY)
    assert "متوقف کرد" in await sara.says("/pause", group)


async def test_brief_pauses_that_top_up_a_clock_use_up_the_allowance(stage, sara, group):
    await sara.says("/pause", group)
    await stage.wait(14 * DAY - 2 * HOUR)
    await sara.says("/resume", group)
    await stage.game(2)
    await stage.wait((await stage.record())["deadline"] - stage.clock.now() - 60)
    for command in ("/pause", "/resume"):
        await sara.says(command, group)
    assert "مال شما تموم شده" in await sara.says("/pause", group)


async def test_a_tournaments_games_are_paused_too(stage, sara, group):
    await begun(stage, 4)
    await sara.says("/pause", group)
    assert PAUSED in all_text(group)
    await stage.wait(3 * DAY)
    assert [(r["deadline"], r["moves"]) for r in await stage.records()] == [(None, [])] * 2
    await sara.says("/resume", group)
    assert all(record["deadline"] for record in await stage.records())


async def test_asking_for_what_is_already_so_is_refused(sara, group):
    assert "متوقف نیست" in await sara.says("/resume", group)
    await sara.says("/pause", group)
    assert "همین الان هم متوقفه" in await sara.says("/pause", group)
