"""A group's tables, which formats 1 and 2 kept in one document, open whole."""

import json
from itertools import chain

import pytest

from tests.kit.reading import fa, last_text
from tests.kit.stage import Stage
from tgbot.chat.profiles import Group
from tgbot.features.daily.documents import day_table, month_table
from tgbot.features.ratings.documents import GroupRatings
from tgbot.rules.clock import day_of
from tgbot.store.transaction import Transaction
from tgbot.util.months import solar_month

MEMBERS = range(5000, 7000)


def store_old_tables(stage, client):
    today, prefix = day_of(stage.clock.now()), stage.database.prefix
    month, users = solar_month(today), [*MEMBERS, 101]
    rated = {n: {"name": f"old {n}", "skill": n / 200, "uncertainty": 2} for n in users}
    predictors = {n: {"name": f"old {n}", "right": n % 7, "made": 9} for n in users}
    daily = {n: {"name": f"old {n}", "points": 15 if n == 101 else 1, "days": 1} for n in users}
    documents = {
        "scores:-1001": {"month": month, "all_time": rated, "this_month": rated}
        | {"predictors": predictors, "predictors_this_month": predictors},
        "ranking:-1001": {"days": {str(today): daily}, "months": {month: daily, 140001: daily}},
        "group:-1001": {},
        "user:101": {"id": 101, "name": "old 101", "rated_in": [-1001], "reachable": True},
    }
    for key, fields in documents.items():
        client.set(prefix + key, json.dumps({"format": 2, "id": -1001} | fields), ex=5000)


async def sizes(stage):
    group, today = Group(id=-1001), day_of(stage.clock.now())
    boards = [
        *chain(*GroupRatings(id=-1001, lane=-1001, month=solar_month(today)).both_periods),
        day_table(group, today),
        month_table(group, solar_month(today)),
    ]
    return [await Transaction(stage.database, 0).boards.count(board) for board in boards]


async def test_every_row_is_moved_at_the_start_and_expires_as_it_would_have(redis_server):
    async with Stage(redis_server.url).running(start=False) as stage:
        store_old_tables(stage, redis_server.client)
        redis_server.client.set(stage.database.prefix + "format", 2)
        await stage.start()
        await stage.settle()
        assert await sizes(stage) == [len(MEMBERS) + 1] * 6
        client = redis_server.client
        assert {0 < client.ttl(key) <= 5000 for key in client.keys("*:rows:*")} == {True}
        keys = (stage.database.prefix + key for key in ("scores:-1001", "ranking:-1001"))
        assert b"old" not in b"".join(redis_server.client.mget(keys))


async def test_tables_that_the_start_missed_are_moved_when_they_are_used(
    stage, sara, ali, group, redis_server
):
    store_old_tables(stage, redis_server.client)
    assert "old 69" in await ali.says("/top", group)
    assert "🥇 old 101" in await ali.says("/daily", group)
    assert fa(len(MEMBERS) + 1 - 15) in last_text(group)
    assert await sizes(stage) == [len(MEMBERS) + 1] * 6
    assert "🥇 سارا" in await sara.says("/daily", group)


@pytest.mark.parametrize("deed", ["a rename", "/forgetme"])
async def test_an_old_row_follows_its_user(stage, sara, redis_server, deed):
    store_old_tables(stage, redis_server.client)
    if deed == "/forgetme":
        sara.person.name = "old 101"
        await sara.says("/forgetme")
        await sara.taps("✅")
    else:
        await sara.says("/help")
    assert "old 101" not in stage.stored(redis_server)
    assert await sizes(stage) == [len(MEMBERS) + (deed == "a rename")] * 6
