"""After /forgetme, the user is in no key and in no further message."""

import json
import re

import pytest

from benchmarks.population import populate_finished
from tests.kit.duels import running, win
from tests.kit.faults import handled
from tests.kit.friend import Friend
from tests.kit.modes import a_bit_of_everything, begun, finish_all
from tests.kit.reading import all_text, buttons_of, shows
from tests.kit.redis_server import RedisServer
from tests.kit.stage import Stage, expanded, until
from tgbot.cli.check import check
from tgbot.features.forgetting import service as forgetting_service
from tgbot.features.forgetting.service import FORGETTING
from tgbot.games.documents import compression
from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.rules.clock import DAY, MINUTE
from tgbot.rules.player import Player
from tgbot.store import search, transaction
from tgbot.store.timers import Timer

ID, NAME, USERNAME = 987654321, "Zarathustra", "thus_spoke"


@pytest.fixture
def zara(stage):
    friend = stage.friends[1] = Friend(stage, ID, NAME)
    friend.person.username = USERNAME
    stage.group.members[ID] = "administrator"
    return friend


def traces(stage, redis_server):
    names_them = re.compile(f"(?i){ID}|{NAME}|{USERNAME}").search
    return list(filter(names_them, stage.stored(redis_server).split("\n")))


async def is_forgotten(stage, friend):
    await friend.says("/forgetme")
    stage.calls.clear()
    await friend.taps("✅")
    for _ in range(3):  # A pass while they are answered, one for their chat, and a clean one.
        await stage.wait(3)


async def in_everything(stage, zara):
    sara, _, maryam, reza, negar = stage.friends
    other = stage.add_group(-7)
    await a_bit_of_everything(stage, zara)
    for host, guest in ((maryam, reza), (negar, reza)):
        await host.says("/start")
        await host.says("/newgame", stage.group)
        await guest.says("/join", stage.group)
        await host.says("/begin", stage.group)
    await zara.taps("🕹", stage.group)
    await zara.taps_panel("🔮", "✅")
    (cancelled, _) = [r for r in await running(stage) if r["mode"] == "group"]
    await zara.taps_data(f"cancel!:{cancelled['id']}:0:", stage.group)
    await sara.says(f"/newgame @{USERNAME.upper()}", other)
    await stage.invite(zara, sara)
    card = await zara.sends_inline(other, "challenge")
    (stranger,) = stage.more_friends("تازه‌وارد")
    stage.world.tap(stranger.person, card, buttons_of(card)[0]["callback_data"])
    await zara.says("/ask")


@pytest.mark.parametrize("keys_at_once", [2000, 20], ids=["few keys", "many keys"])
async def test_no_key_and_no_message_names_them(
    stage, zara, redis_server, monkeypatch, keys_at_once
):
    monkeypatch.setattr(search, "LOOKED_AT_ONCE", keys_at_once)
    await in_everything(stage, zara)
    naming = {line.partition(":")[0] for line in traces(stage, redis_server)}
    assert naming >= {
        "game", "lobby", "user", "rows", "ranks", "tournament", "seekers", "ladder", "rivalry",
        "rivals", "challenge", "panel", "chat", "card",
    }  # fmt: skip
    await is_forgotten(stage, zara)
    assert traces(stage, redis_server) == []
    written = [call.parameters for call in stage.calls if call.method.startswith(("send", "edit"))]
    assert [each for each in written if NAME in str(each) or f"id={ID}" in str(each)] == []
    assert "ناشناس تسلیم شد" in "".join(all_text(friend.chat) for friend in stage.friends)


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("kind", "indent"),
    [
        ("user", None),
        ("scores", 1),
        ("game", None),
        ("game", 1),
        ("ladder", None),
        ("rivalry", None),
    ],
)
async def test_nor_does_what_was_damaged(stage, zara, redis_server, kind, indent):
    await in_everything(stage, zara)
    client = redis_server.client
    for key in client.keys(f"{stage.database.prefix}{kind}:*"):
        spaced = json.dumps(
            json.loads(compression.expand(client.get(key))), indent=indent, ensure_ascii=False
        )
        client.set(key, (spaced.replace("\n", "") if indent else client.get(key))[:-1])
    await is_forgotten(stage, zara)
    assert "پاک شد" in zara.has_seen
    assert traces(stage, redis_server) == []
    others = "".join(line for line in stage.stored(redis_server).splitlines() if "damaged:" in line)
    assert kind != "user" or "سارا" in others, "a damaged document that does not name them stays"


@pytest.mark.parametrize("is_compressed", [True, False], ids=["compressed", "as in format 1"])
async def test_nothing_renews_an_ended_game(stage, sara, zara, group, redis_server, is_compressed):
    await stage.game(2)
    await win(stage, (await running(stage))[0])
    key = f"{stage.database.prefix}game:{stage.game_id}"
    if not is_compressed:
        redis_server.client.set(key, compression.expand(redis_server.client.get(key)))
    redis_server.client.expire(key, DAY)
    await stage.wait(179 * DAY)
    await sara.taps("یه دست دیگه", group)
    await is_forgotten(stage, zara)
    assert 0 < redis_server.client.ttl(key) <= DAY
    assert traces(stage, redis_server) == []


async def test_someone_who_comes_straight_back_keeps_their_new_game(stage, zara):
    await zara.says("/forgetme")
    await zara.taps("✅")
    await zara.says("/start")
    await zara.plays_computer("آسون")
    await stage.wait(3)
    (record,) = await running(stage)
    assert NAME in json.dumps(record)
    assert "بازی در جریان" in await zara.says("/games")


class SlowSearch:
    """As among very many keys: the first step finds nothing, and the others wait to be let go."""

    def __init__(self, stage, monkeypatch, redis_server):
        self.stage, self.client, self.is_held = stage, redis_server.client, True
        real_search = search.search

        async def searching(*arguments):
            return ([], None) if self.is_held else await real_search(*arguments)

        async def stepping(work, subject, moment):
            if self.is_held:
                work.store.set_timer(Timer(FORGETTING, subject), work.now + 10)
            else:
                await forgetting_service.take_a_step(work, subject, moment)

        monkeypatch.setattr(transaction, "search", searching)
        monkeypatch.setitem(FEATURES.timers, FORGETTING, stepping)

    async def goes_on(self):
        self.is_held = False
        for _ in range(6):
            await self.stage.wait(MINUTE + 1)

    def naming(self, pattern, name=NAME):
        keys = self.client.keys(self.stage.database.prefix + pattern)
        return {key for key in keys if name.encode() in expanded(self.client.get(key))}


@pytest.fixture
def slow_search(stage, monkeypatch, redis_server):
    return SlowSearch(stage, monkeypatch, redis_server)


async def two_ended_games(stage):
    for _ in range(2):
        await stage.game(2)
        await win(stage, (await running(stage))[0])


async def test_who_returns_during_the_search_keeps_the_new_and_loses_the_old(
    stage, sara, zara, group, slow_search
):
    await begun(stage, 4)
    await finish_all(stage)
    await sara.says("/tournament", group)
    old = slow_search.naming("game:*") | slow_search.naming("tournament:*")
    await is_forgotten(stage, zara)
    await two_ended_games(stage)
    await zara.taps("🙋", group)
    await slow_search.goes_on()
    games, tournaments = slow_search.naming("game:*"), slow_search.naming("tournament:*")
    assert (len(games), len(tournaments), old & (games | tournaments)) == (2, 1, set())
    assert len(slow_search.client.keys(f"*rivalry:*{ID}")) == 1


@pytest.mark.logs_errors
@pytest.mark.parametrize("by", ["a move", "a repair", "the next round"])
async def test_a_damaged_profile_is_not_made_anew_during_the_search(
    stage, sara, zara, redis_server, slow_search, by
):
    if by == "the next round":
        await begun(stage, 4)
    elif (await stage.game(2))[0] is zara:
        await zara.asks()
    redis_server.client.set(f"{stage.database.prefix}user:{ID}", "{")
    await is_forgotten(stage, zara)
    if by == "a move":
        await sara.asks()
    elif by == "a repair":
        await check(stage.settings, repair=True)
    else:
        for record in await running(stage):
            seats = [player["id"] for player in record["players"]]
            await next(f for f in stage.friends if f.id in seats and f is not zara).plays("/resign")
        await stage.wait(1)
    await slow_search.goes_on()
    assert traces(stage, redis_server) == []


@pytest.mark.parametrize(
    "key", [pytest.param("forgetting:queue", marks=pytest.mark.logs_errors), "timers"]
)
async def test_damage_does_not_end_the_search(stage, zara, redis_server, slow_search, key):
    await two_ended_games(stage)
    await is_forgotten(stage, zara)
    client, key = redis_server.client, stage.database.prefix + key
    assert slow_search.naming("game:*")
    client.set(key, client.get(key)[:-1] if key.endswith("queue") else "x")
    await stage.wait(11)
    await until(lambda: not client.keys("*timers-lost"))
    await slow_search.goes_on()
    assert traces(stage, redis_server) == []


@pytest.mark.logs_errors
async def test_a_step_that_fails_holds_up_nobody_else(stage, sara, zara, slow_search, monkeypatch):
    await two_ended_games(stage)
    for friend in (sara, zara):
        await is_forgotten(stage, friend)
    make_anonymous = Match.make_anonymous

    def failing_for_sara(match, user_id):
        assert user_id != sara.id
        make_anonymous(match, user_id)

    monkeypatch.setattr(Match, "make_anonymous", failing_for_sara)
    await slow_search.goes_on()
    assert (slow_search.naming("game:*"), len(slow_search.naming("game:*", "سارا"))) == (set(), 1)


async def test_many_games_go_in_steps_that_outlast_the_bot_and_redis(tmp_path, monkeypatch):
    steps, real_search = [], search.search

    async def counting(*arguments):
        keys, place = await real_search(*arguments)
        steps.append(len(keys))
        return keys, place

    monkeypatch.setattr(transaction, "search", counting)
    with RedisServer(tmp_path) as redis:
        async with Stage(redis.url).running() as stage:
            zara = Friend(stage, ID, NAME)
            await populate_finished(stage.database, 1500, always=Player(ID, NAME))
            await zara.says("/forgetme")
            stage.world.tap(zara.person, zara.latest, zara.find("✅")[1]["callback_data"])
            await handled(stage)
            stage.world.updates.end_long_poll()
            await until(lambda: len(steps) > 10)
            await stage.stop()
            assert len(traces(stage, redis)) > 300
            redis.kill()
            redis.start()
            await stage.database.close()  # Its connections were to the server that was killed.
            await stage.start()
            while redis.client.exists(stage.database.prefix + "forgetting:queue"):
                await stage.wait(3)
            assert traces(stage, redis) == []
    assert max(steps) < 100


async def test_who_returns_keeps_a_seat_kept_for_them_and_a_prediction(
    stage, sara, zara, maryam, group, slow_search
):
    await zara.says("/start")
    await is_forgotten(stage, zara)
    for friend in (zara, sara, maryam):
        await friend.says("/start")
    for friend, command in ((sara, "/newgame"), (maryam, "/join"), (sara, "/begin")):
        await friend.says(command, group)
    await zara.taps("🕹", group)
    await zara.taps_panel("🔮", "✅")
    await sara.says(f"/newgame @{USERNAME}", group)
    await slow_search.goes_on()
    assert slow_search.naming("game:*")
    assert slow_search.naming("lobby:*", USERNAME)


@pytest.mark.parametrize("action", ["rematch", "review", "board"])
async def test_an_old_game_does_not_name_them_before_the_search_reaches_it(
    stage, sara, zara, slow_search, action
):
    await two_ended_games(stage)
    old = next(record["id"] for record in await stage.records() if record["id"] != stage.game_id)
    await is_forgotten(stage, zara)
    assert slow_search.naming(f"game:{old}")
    stage.calls.clear()
    await sara.taps_data(f"{action}:{old}:0:", stage.group if action == "rematch" else None)
    assert stage.sent("sendMessage", "sendPhoto")
    assert [call.method for call in stage.calls if NAME in str(call.parameters)] == []


async def test_a_rematch_during_the_search_hides_no_vote_from_it(
    stage, sara, zara, group, slow_search, redis_server
):
    group.members[ID] = "member"
    await stage.game(2)
    old = stage.game_id
    for friend in (zara, sara):
        await friend.says("/cancel")
        await friend.taps("✅")
    await stage.game(2)
    await win(stage, (await running(stage))[0])
    await is_forgotten(stage, zara)
    await sara.taps_data(f"rematch:{old}:0:", group)
    await slow_search.goes_on()
    assert traces(stage, redis_server) == []


async def test_its_card_is_honest_and_nothing_of_theirs_goes_on(stage, zara):
    await zara.says("/start")
    await zara.says("/play")
    await zara.taps("سر فرصت")
    assert "پیام‌هایی که قبلاً فرستادم" in await zara.says("/forgetme")
    await zara.says("/language English")
    assert str(ID) in stage.world.state.commands
    await is_forgotten(stage, zara)
    assert "دارم دنبال حریف" not in zara.has_seen
    assert not shows(zara.chat, "✖️")
    assert str(ID) not in stage.world.state.commands


async def test_an_edit_that_waits_for_a_lock_does_not_name_them(stage, sara, zara, redis_server):
    await begun(stage, 4)
    stage.group.locked = True
    await finish_all(stage)
    await is_forgotten(stage, zara)
    assert traces(stage, redis_server) == []
    stage.group.locked = False
    await sara.says("/rules", stage.group)
    assert NAME not in str([call.parameters for call in stage.sent("editMessageText")])
