"""A group's tables beside damage and /forgetme."""

import pytest

from tests.kit.reading import all_text, bot_messages, fa
from tgbot.chat.profiles import User
from tgbot.features.forgetting import service as forgetting
from tgbot.rules.clock import DAY
from tgbot.store.search import Wanted


async def duel(stage, chat=None):
    first, second = await stage.game(2, chat=chat)
    for player in (first, second):
        await player.asks()
    await first.plays(fa(*second.code))
    return first


async def test_a_supergroups_ratings_outlast_its_profile(stage, sara, redis_server):
    old = stage.add_group(-5, "group")
    winner = await duel(stage, old)
    new = stage.world.upgrade(old, -1005)
    stage.world.announce_upgrade(old, sara.person)
    await stage.settle()
    redis_server.client.delete(f"{stage.database.prefix}group:-1005")
    assert f"🥇 {winner.person.name}" in await sara.says("/top", new)


@pytest.mark.logs_errors
async def test_a_table_whose_rows_are_damaged_starts_anew(stage, sara, group, redis_server):
    await duel(stage)
    for key in redis_server.client.keys("*:rows:ratings:*"):
        strangers = dict.fromkeys(range(1, 21), -9999)
        redis_server.client.zadd(key.replace(b"rows", b"ranks"), strangers)
        redis_server.client.set(key, "garbage")
    winner = await duel(stage)
    assert f"🥇 {winner.person.name}" in await sara.says("/top", group)


async def test_the_daily_card_forgets_someone_whose_profile_was_lost(
    stage, ali, group, redis_server
):
    await ali.says("/daily", group)
    await ali.taps("🗝", group)
    await ali.says("/daily")
    await ali.guesses((await ali.tries())[0]["code"])
    assert "🥇 Ali" in all_text(group)
    redis_server.client.delete(f"{stage.database.prefix}user:{ali.id}")
    await ali.says("/forgetme")
    await ali.taps("✅")
    assert "🥇 Ali" not in all_text(group)


async def test_whoever_comes_back_keeps_no_row_of_an_earlier_month(stage, ali, redis_server):
    await duel(stage)
    (earlier,) = redis_server.client.keys("*:rows:ratings:*:14*")
    await stage.wait(31 * DAY)
    await duel(stage)
    keys = [key.decode() for key in redis_server.client.keys("*:rows:*")]

    async def scan_finds_them(work):
        found = (key.removeprefix(stage.database.prefix) for key in keys)
        await forgetting._take_out(work, Wanted(ali.id), found, await work.store.get(User, ali.id))

    await stage.bots[0][0].app.transact(scan_finds_them)
    without = [key for key in keys if not redis_server.client.hexists(key, ali.id)]
    assert (without, len(keys)) == ([earlier.decode()], 3)


async def test_forgetting_a_rating_leaves_the_daily_card_alone(stage, sara, ali, group):
    await duel(stage)
    await sara.says("/daily", group)
    stage.world.delete(group, bot_messages(group)[-1])
    before = all_text(group)
    await ali.says("/forgetme")
    await ali.taps("✅")
    await stage.wait(10)
    assert all_text(group) == before
