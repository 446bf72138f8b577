"""Which games count."""

from tests.kit.reading import last_text
from tgbot.rules.clock import DAY, HOUR

UNRATED = "این بازی امتیاز نداشت"


async def quick_game(stage, players=2):
    first, second, *_ = await stage.game(players)
    await first.guesses(second.code, second)
    return last_text(stage.group)


async def test_instant_resignations_earn_nothing_and_the_result_says_why(stage, sara, ali, group):
    for _ in range(2):
        await stage.game(2)
        await ali.says("/resign")
        await ali.taps("✅")
        assert "بازنده قبل از اولین حرکتش رفت" in last_text(group)
    assert [record["rated"] for record in await stage.records()] == [False, False]
    assert "هنوز بازی امتیازی" in await sara.says("/top", group)


async def test_a_game_lost_on_time_before_it_got_going_is_unrated(stage, group):
    first, _ = await stage.game(2)
    for _ in range(2):
        await first.asks()
        await stage.wait(6 * HOUR + 2)
    assert "برنده شد" in last_text(group)
    assert UNRATED in last_text(group)


async def test_a_resignation_after_two_moves_each_is_rated(stage, sara, ali, group):
    for player in await stage.game(2) * 2:
        await player.asks()
    await ali.says("/resign")
    await ali.taps("✅")
    assert UNRATED not in last_text(group)
    assert (await stage.record())["rated"] is True
    assert "🥇 سارا" in await sara.says("/top", group)


async def test_the_same_players_have_five_rated_games_a_day(stage, sara, group):
    results = [await quick_game(stage) for _ in range(5)]
    assert [result for result in results if UNRATED in result] == []
    table = await sara.says("/top", group)
    assert "روزی فقط ۵ تا" in await quick_game(stage)
    assert await sara.says("/top", group) == table
    assert UNRATED not in await quick_game(stage, players=3)
    await stage.wait(DAY)
    assert UNRATED not in await quick_game(stage)
    assert sorted(record["rated"] for record in await stage.records()) == [False] + [True] * 7
