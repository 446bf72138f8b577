"""Damage stays where it is."""

import json

import aiohttp
import pytest

from tests.kit.duels import running, win
from tests.kit.modes import a_bit_of_everything, begun, finish_round
from tests.kit.reading import fa, last_text
from tests.kit.redis_server import free_port
from tests.kit.stage import until
from tgbot.installed import FEATURES
from tgbot.rules.clock import DAY, HOUR, MINUTE, QuietHours
from tgbot.store.database import FORMAT
from tgbot.store.keys import TIMERS_LOST
from tgbot.store.queues.queue import INBOX, Job
from tgbot.store.queues.timeline import Arrival, Timeline

GARBAGE = b"\xff{not what it was"
SELDOM_THERE = (
    "lost", "damage", "forgotten", "no-ephemeral", "pace:unasked", "diverted:101", "draft:101",
    "waiting:replies:101", "panel:-1001:101", "challenge:abcdefghij", "forgetting:queue",
    "played:101", "lobbies", "lobby:abcdefghij",
    "ban:0", "report:0", "pause:all",
)  # fmt: skip


async def play_on(stage, number):
    """Something of each kind, by the two who have had the most done to them."""
    sara, ali = stage.friends[:2]
    group = stage.group
    assert "خوش اومدی" in await ali.says("/start")
    await sara.says("/start")
    before = {record["id"] for record in await running(stage)}
    for friend, command in ((sara, "/newgame"), (ali, "/join"), (sara, "/begin")):
        await friend.says(command, group)
    (record,) = [record for record in await running(stage) if record["id"] not in before]
    await sara.taps("🕹", group)
    ali.person.name = f"Ali {number}"
    assert "راهنما" in await ali.says("/help")
    await win(stage, record, ali)
    assert f"Ali {number} برنده شد" in last_text(group)
    assert "جدول" in await ali.says("/top")
    assert "آمار" in await ali.says("/stats")
    assert "کد روز" in await ali.says("/daily", group)
    assert "کد روز" in await ali.says("/daily")
    assert "حریف" in await ali.says("/play")
    assert "مسابقه" in await sara.says("/tournament", group)


@pytest.mark.parametrize("how", ["garbage", "another type"])
@pytest.mark.logs_errors
async def test_each_kind_of_key_is_damaged_in_turn_and_play_goes_on(stage, ali, redis_server, how):
    client, prefix = redis_server.client, stage.database.prefix
    await a_bit_of_everything(stage, ali)

    def names():
        found = {key.decode().removeprefix(prefix) for key in client.scan_iter(count=1000)}
        return {name for name in found if not name.startswith("damaged:")} | set(SELDOM_THERE)

    def is_kept(name):
        read = client.get if how == "garbage" else lambda key: client.lindex(key, 0)
        places = [prefix + name, *client.scan_iter(f"{prefix}damaged:{name}*", count=1000)]
        wanted = b"string" if how == "garbage" else b"list"
        return any(client.type(key) == wanted and read(key) == GARBAGE for key in places)

    kinds = sorted({name.partition(":")[0] for name in names()})
    assert FEATURES.documents.keys() <= set(kinds)
    for number, kind in enumerate(kinds):
        damaged = [name for name in names() if name.partition(":")[0] == kind]
        with client.pipeline() as pipeline:
            for name in damaged:
                pipeline.delete(prefix + name)
                (pipeline.set if how == "garbage" else pipeline.rpush)(prefix + name, GARBAGE)
            pipeline.execute()
        print("damaged:", kind)
        stage.records = lambda: only_readable(stage)
        await play_on(stage, number)
        await until(lambda: not client.exists(prefix + TIMERS_LOST))
        await stage.wait(DAY if number % 5 == 0 else 1)
        assert kind not in FEATURES.documents or all(map(is_kept, damaged))


async def only_readable(stage):
    return [record for record in await type(stage).records(stage) if isinstance(record, dict)]


@pytest.mark.parametrize("ending", ["a right guess", "a resignation"])
@pytest.mark.logs_errors
async def test_unreadable_scores_are_set_aside_and_counted(stage, group, redis_server, ending):
    port, key = free_port(), f"{stage.database.prefix}scores:{group.id}"
    await stage.restart(port=port)
    first, second = await stage.game(2)
    for player in (first, second) * 2:
        await player.asks()
    redis_server.client.set(key, GARBAGE, ex=1000)
    await first.plays(fa(*second.code) if ending == "a right guess" else "/resign")
    assert "برنده شد" in last_text(group)
    assert "🥇" in await first.says("/top", group)
    copy = key.replace("scores", "damaged:scores")
    assert (redis_server.client.get(copy), redis_server.client.ttl(copy) > 900) == (GARBAGE, True)
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        assert "tgbot_damaged_keys_total 1.0" in await response.text()


@pytest.mark.parametrize(
    "change",
    [{"quiet": {"zone": "Mars/Olympus"}}, {"quiet": {"start": 25}}, {"id": 7}, {"format": 0}],
    ids=str,
)
@pytest.mark.logs_errors
async def test_a_profile_that_makes_no_sense_is_damage_too(stage, sara, redis_server, change):
    first, second = await stage.game(2)
    key = f"{stage.database.prefix}user:{second.id}"
    redis_server.client.set(key, json.dumps(json.loads(redis_server.client.get(key)) | change))
    await first.asks()
    await second.plays(fa(*first.code))
    assert "برنده شد" in second.sees, "a typed move finds the game again"


def change(stage, redis_server, key, path, value):
    (key,) = redis_server.client.keys(stage.database.prefix + key)
    document = inner = json.loads(redis_server.client.get(key))
    *steps, last = path
    for step in steps:
        inner = inner[step]
    inner[last] = value
    redis_server.client.set(key, json.dumps(document))


@pytest.mark.parametrize(
    ("key", "path", "value"),
    [
        ("scores:*", ["all_time"], {"101": {"name": "x", "skill": 25e5, "uncertainty": 8}}),
        ("scores:*", ["month_zone"], "Mars/Olympus"),
        ("scores:*", ["month"], 99999999),
        ("game:*", ["panels"], [7]),
        ("game:*", ["deal", "table"], [1, 2, 3, 77]),
        ("game:*", ["deadline"], 10**15),
    ],
    ids=str,
)
@pytest.mark.logs_errors
async def test_well_typed_nonsense_blocks_nobody(stage, sara, ali, redis_server, key, path, value):
    client, prefix = redis_server.client, stage.database.prefix
    await stage.game(2)
    client.set(f"{prefix}scores:-1001", json.dumps({"format": FORMAT, "id": -1001}))
    change(stage, redis_server, key, path, value)
    stage.records = lambda: only_readable(stage)
    await play_on(stage, 0)
    assert client.keys(f"{prefix}damaged:{key}")


async def test_groups_that_lead_to_each_other_block_nobody(stage, sara, ali, redis_server):
    await stage.game(2)
    change(stage, redis_server, "group:*", ["moved_to"], -5)
    other = {"format": FORMAT, "id": -5, "moved_to": stage.group.id}
    redis_server.client.set(f"{stage.database.prefix}group:-5", json.dumps(other))
    await play_on(stage, 0)


@pytest.mark.logs_errors
async def test_a_pairing_of_someone_who_never_entered_is_damage(stage, sara, group, redis_server):
    await begun(stage, 4)
    change(stage, redis_server, "tournament:*", ["tournament", "rounds", 0, 0, "entrants"], [0, 77])
    await finish_round(stage)
    assert await running(stage) == []
    assert "مسابقه" in await sara.says("/tournament", group)


async def test_clocks_run_out_though_their_list_was_damaged(stage, redis_server, caplog):
    await stage.game(2)
    redis_server.client.set(stage.database.prefix + "deadlines", GARBAGE)
    await stage.wait(1)
    await until(lambda: "derived anew" in caplog.text)
    await stage.wait(7 * HOUR)
    assert len((await stage.record())["moves"]) == 1
    assert not redis_server.client.keys("*timers-lost")


async def test_other_timers_are_derived_for_a_decent_hour(stage, sara, ali, group, redis_server):
    client, key = redis_server.client, stage.database.prefix + "timers"
    await stage.game(3)
    await ali.says("/cancel")
    await ali.taps("✅")
    for chat, label in ((group, "هر صبح"), (None, "🔔")):
        await sara.says("/settings", chat)
        await sara.taps(label, chat)
    client.set(key, GARBAGE)
    await stage.wait(1)
    await until(lambda: client.keys("*damaged:timers") and not client.keys("*timers-lost"))
    hours = {
        member.partition(b":")[0]: QuietHours().local(moment).hour
        for member, moment in client.zrange(key, 0, -1, withscores=True)
    }
    assert (b"vote" in hours, hours[b"morning"], hours[b"nudge"]) == (True, 8, 18)


async def test_what_names_no_timer_leaves_the_list(stage, redis_server):
    key = stage.database.prefix + "timers"
    redis_server.client.zadd(key, {"nonsense": 1, "game:misplaced": 1})
    stage.world.updates.end_long_poll()
    await until(lambda: not redis_server.client.exists(key))


@pytest.mark.logs_errors
async def test_a_tournament_finds_its_damaged_group_again(stage, sara, group, redis_server):
    await begun(stage, 4)
    redis_server.client.set(f"{stage.database.prefix}group:{group.id}", GARBAGE)
    await stage.wait(11 * MINUTE)
    await sara.says("/tournament", group)
    assert len(redis_server.client.keys("*:tournament:*")) == 1


@pytest.mark.logs_errors
async def test_a_newer_document_is_refused_and_left_alone(stage, sara, redis_server):
    key, newer = f"{stage.database.prefix}user:{sara.id}", json.dumps({"format": FORMAT + 1})
    redis_server.client.set(key, newer)
    assert "نسخهٔ جدیدتری" in await sara.says("/start")
    assert redis_server.client.get(key).decode() == newer
    assert not redis_server.client.keys("*damage*")


@pytest.mark.logs_errors
async def test_a_damaged_game_does_not_stall_its_tournament(stage, redis_server):
    await begun(stage, 4)
    lost, _ = await running(stage)
    redis_server.client.set(f"{stage.database.prefix}game:{lost['id']}", GARBAGE)
    stage.records = lambda: only_readable(stage)
    await finish_round(stage)
    await stage.wait(10 * MINUTE)
    assert [record["round"] for record in await running(stage)] == [2, 2]


@pytest.mark.logs_errors
async def test_a_redis_that_comes_back_empty_is_reported(stage, sara, redis_server, caplog):
    port = free_port()
    await stage.restart(port=port)
    await sara.says("/start")
    redis_server.client.flushall()
    await until(lambda: "COME BACK EMPTY" in caplog.text)
    assert "restore --replace" in caplog.text
    await stage.restart()
    assert "خوش اومدی" in await sara.says("/start")
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
        assert (response.status, await response.text()) == (503, "Redis has come back empty\n")


async def test_a_damaged_list_of_seen_updates_swallows_no_new_one(stage, sara, redis_server):
    client, prefix, all_seen = redis_server.client, stage.database.prefix, b"\xff" * 512
    stage.world.updates.next_id = 4096 * 300_000
    await sara.says("/rules")
    client.set(prefix + "seen:300000", all_seen, keepttl=True)
    assert "راهنما" in await sara.says("/help")
    assert client.get(prefix + "damaged:seen:300000") == all_seen
    assert client.bitcount(prefix + "seen:300000") == 1
    assert client.ttl(prefix + "seen:300000") > 0
    assert client.get(prefix + "damage") == b"1"


async def test_repeated_and_late_updates_are_no_damage(stage, redis_server):
    await stage.stop()
    timeline, prefix = Timeline(stage.database), stage.database.prefix

    async def stored_after(*ids):
        await timeline.receive(0, [Arrival(each, 101, Job({})) for each in ids])
        return await stage.waiting_in(INBOX)

    for key, place in (("seen:0", 4000), ("seen:1", 0)):  # As format 1 left them: with no mark.
        redis_server.client.setbit(prefix + key, place, 1)
    assert await stored_after(4000) == 0
    assert await stored_after(7, 4000, 4096, 7) == 1
    assert await stored_after(5000, 4999, 4001, 4001) == 4
    assert await stored_after(5000, 4999, 4096, 4000, 7) == 4
    assert not redis_server.client.exists(prefix + "damage")
