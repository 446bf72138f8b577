from tests.kit.duels import players_of, running
from tests.kit.modes import seek
from tests.kit.reading import all_text, shows
from tgbot.rules.clock import DAY, HOUR
from tgbot.rules.outages import Outages

REASON = "اینترنت <b>قطعه</b>"


async def moves(stage):
    return sorted(move["kind"] for record in await stage.records() for move in record["moves"])


async def test_every_clock_stops_with_the_reason_and_goes_on_with_what_it_had(stage, owner, group):
    first, _ = await stage.game(2)
    await seek(*stage.friends[2:4], pace="سر فرصت")
    await stage.wait(2 * HOUR)
    await owner.says(f"/pause {REASON}")
    await stage.wait(3)
    assert REASON in all_text(group)
    assert REASON in first.has_seen
    await stage.restart()
    await stage.wait(5 * DAY)
    assert await moves(stage) == []
    await owner.says("/resume")
    await stage.wait(3)
    assert REASON not in all_text(group)
    await stage.wait(4 * HOUR - 60)
    assert await moves(stage) == []
    await stage.wait(120)
    assert await moves(stage) == ["miss", "miss"]


async def test_a_turn_begun_during_the_pause_is_whole(stage, owner):
    await seek(*stage.friends[:2])
    await owner.says("/pause")
    await stage.wait(HOUR)
    await players_of(stage, *await running(stage))[0].asks()
    await stage.wait(HOUR)
    await owner.says("/resume")
    await stage.wait(3)
    await stage.wait(105)
    assert await moves(stage) == ["ask"]
    await stage.wait(30)
    assert await moves(stage) == ["ask", "miss"]


async def test_nobody_else_can_pause_or_resume_the_bot(stage, owner, sara):
    await stage.game(2)
    await sara.says("/pause")
    await sara.taps_data("pause::0:")
    await stage.wait(6 * HOUR + 5)
    assert await moves(stage) == ["miss"]
    await owner.says("/pause")
    await sara.says("/resume")
    await sara.taps_data("resume::0:")
    await stage.wait(2 * DAY)
    assert await moves(stage) == ["miss"]


async def test_a_pause_in_force_ends_no_streak_search_or_sign_up(stage, owner, sara, ali, group):
    await sara.plays_daily()
    await seek(ali)
    await sara.says("/tournament", group)
    await owner.says("/pause")
    await stage.wait(3 * DAY)
    await sara.plays_daily()
    assert "۲ روز پشت هم" in await sara.says("/stats")
    assert "دارم دنبال حریف" in await ali.says("/play")
    assert shows(group, "🙋")


def test_an_outage_within_a_pause_counts_once():
    assert Outages(((20, 30), (10, 50), (45, 60), (70, 80))).seconds_between(0, 75) == 55
