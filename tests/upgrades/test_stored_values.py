"""What a release stored opens whole, and what is stored now is marked so that it cannot open it."""

import gzip
import json
import re

import msgspec
import pytest
from msgspec.structs import replace

from tests.kit.reading import bot_messages, last_text
from tests.upgrades.shapes import DOCUMENTS, RECORD, is_kept, shapes
from tgbot.chat.profiles import Group, User
from tgbot.features.lesson.documents import LessonMatch
from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.store import migrations
from tgbot.store.backup.operations import back_up
from tgbot.store.database import FORMAT, NewerData, UnreadableData
from tgbot.store.documents import Section
from tgbot.store.queues import queue
from tgbot.store.queues.queue import INBOX, OUTBOX, Entry, shard_of


def documents(stage, redis_server):
    prefix, client = stage.database.prefix, redis_server.client
    keys = (key for kind in DOCUMENTS for key in client.scan_iter(f"{prefix}{kind}:*"))
    return {key.decode().removeprefix(prefix): client.get(key) for key in keys}


def test_a_stored_shape_changes_only_with_the_format():
    assert json.loads(json.dumps(shapes())) == json.loads(RECORD.read_text())
    every = [*(kind.migrations for kind in FEATURES.documents.values()), *queue.MIGRATIONS.values()]
    assert {version for each in every for version in each} <= set(range(1, FORMAT))


async def test_every_value_survives_being_read_and_written(evening, redis_server):
    stored = documents(evening, redis_server)
    assert {key.partition(":")[0] for key in stored} == DOCUMENTS.keys()
    for key, then in stored.items():
        kind = DOCUMENTS[key.partition(":")[0]]
        now = kind.decode(key, kind.decode(key, then).encode())
        fields = {"format": 1, "lesson": isinstance(now, LessonMatch)}
        sections = (each.of(now) for each in Section.__subclasses__() if each.stored_in == now.kind)
        for part in (replace(now, sections={}), *sections):
            fields |= json.loads(msgspec.json.encode(part))
        assert is_kept(json.loads(then), fields), key


async def test_games_of_format_1_get_their_modes(evening):
    kinds = {
        (record["chat"], *sorted(p["id"] for p in record["players"]), record["mode"]): record[
            "rated"
        ]
        for record in await evening.records()
    }
    assert kinds == {
        (-3001, 101, 102, "group"): True,
        (-3002, 101, 102, "group"): True,
        (-3004, 103, 104, "group"): True,
        (-3005, 103, 104, "group"): True,
        (-3008, -1, 103, 104, "group"): False,
        (None, 0, 104, "private"): False,
        (None, -1, 103, "solo"): False,
        (None, -1, 103, "lesson"): False,
    }


async def test_ratings_and_statistics_of_format_1_count_on(evening, redis_server):
    await evening.start()
    (duel,) = [record for record in await evening.records() if record["chat"] == -3004]
    maryam, reza = evening.friends[2:4]
    await maryam.says("/help")
    await maryam.taps_data(f"resign!:{duel['id']}:0:{maryam.id}")
    assert "Wins: 1" in await reza.says("/stats")
    assert "Games: 2" in reza.sees
    assert "🥇 مریم" in await maryam.says("/top", evening.world.state.chats[-3005])


async def test_a_running_game_of_three_keeps_its_public_answers(evening):
    await evening.start()
    maryam = evening.friends[2]
    await maryam.says("/start open_yhzdoau9ny")
    await maryam.asks(evening.friends[3])
    assert re.search("🟢|🔴", last_text(evening.world.state.chats[-3008]))


async def test_an_open_lobby_keeps_public_answers_when_it_grows_to_three(evening):
    await evening.start()
    sara, ali, group = *evening.friends[:2], evening.world.state.chats[-3003]
    await ali.says("/join", group)
    await sara.says("/begin", group)
    (record,) = [record for record in await evening.records() if record["chat"] == -3003]
    assert (len(record["players"]), record["rules"]["answers"]) == (3, "public")


def test_a_groups_saved_choice_of_public_answers_holds_at_four():
    stored = b"""{"format": 1, "id": -1, "defaults": {"rules": {"answers": "public"}}}"""
    assert Group.decode("group:-1", stored).defaults.for_players(4).rules.answers == "public"


async def test_a_lesson_of_format_1_is_coached_to_its_end(evening):
    await evening.start()
    maryam = evening.friends[2]
    await maryam.says("/start open_994kx61dgd")
    coached = re.search("این رو بپرس:\n(.*)", maryam.sees)[1]
    await maryam.takes_hint()
    assert coached in maryam.sees
    await maryam.taps("✅")
    assert "وارد کن: ۳، ۶، ۸" in maryam.sees
    await maryam.guesses([3, 6, 8])
    assert "کل بازی همینه" in maryam.sees


async def test_starting_marks_the_database_and_each_write_carries_the_format(evening, redis_server):
    stamp, sara = evening.database.prefix + "format", evening.friends[0]
    before = documents(evening, redis_server)
    assert redis_server.client.get(stamp) == b"1"
    await evening.start()
    await sara.says("/begin", evening.world.state.chats[-3003])
    assert int(redis_server.client.get(stamp)) == FORMAT
    after = documents(evening, redis_server)
    written = {key: json.loads(value) for key, value in after.items() if value != before.get(key)}
    assert {key.partition(":")[0] for key in written} == {"game", "user", "group", "scores"}
    assert {document["format"] for document in written.values()} == {FORMAT}


async def test_the_mark_is_never_lowered(evening, redis_server):
    redis_server.client.set(evening.database.prefix + "format", FORMAT + 1)
    await evening.database.stamp_format()
    with pytest.raises(NewerData):
        await evening.database.check_format()


async def test_a_queued_message_passes_through_its_steps(evening, redis_server, monkeypatch):
    sara, stream = evening.friends[0], f"{evening.database.prefix}outbox:{shard_of('101')}"
    monkeypatch.setitem(queue.MIGRATIONS[OUTBOX], 1, lambda old: old.update(text=old.pop("words")))
    body = json.dumps({"chat": sara.id, "words": "hello"})
    redis_server.client.xadd(stream, {"lane": sara.id, "at": 0, "body": body})
    await evening.start()
    await sara.says("/rules")
    assert [message["text"][:5] for message in bot_messages(sara.chat)] == ["hello", "📖 قوا"]


async def test_a_queued_update_passes_through_its_steps(evening, redis_server, monkeypatch):
    sara, stream = evening.friends[0], f"{evening.database.prefix}inbox:{shard_of('101')}"
    monkeypatch.setitem(queue.MIGRATIONS[INBOX], 1, lambda old: old.update(update=old.pop("was")))
    sender = {"id": sara.id, "is_bot": False, "first_name": "سارا"}
    message = {"message_id": 1, "date": 1, "chat": {"id": sara.id, "type": "private"}}
    update = {"update_id": 1, "message": message | {"from": sender, "text": "سلام"}}
    redis_server.client.xadd(
        stream, {"lane": sara.id, "at": 0, "body": json.dumps({"was": update})}
    )
    await evening.start()
    await evening.settle()
    assert "خوش اومدی" in sara.sees


def test_a_document_passes_through_its_steps(monkeypatch):
    monkeypatch.setattr(User, "migrations", {1: lambda old: old.update(name=old.pop("was"))})
    assert User.decode("user:1", b'{"id": 1, "format": 1, "was": "Ali"}').name == "Ali"


async def test_the_step_itself_gives_each_game_its_mode(evening, redis_server):
    games = {k: v for k, v in documents(evening, redis_server).items() if k.startswith("game:")}
    modes = {
        k[5:]: json.loads(migrations.up_to_date(Match.migrations, k, v, 1))["mode"]
        for k, v in games.items()
    }
    assert modes == {record["id"]: record["mode"] for record in await evening.records()}


async def test_a_stored_mode_is_not_inferred_again(evening, redis_server):
    stored = (v for k, v in documents(evening, redis_server).items() if k.startswith("game:"))
    fields = json.loads(next(stored)) | {"format": FORMAT, "mode": "group"}
    fields |= {"venue": None, "lesson": False}
    assert Match.decode("game:x", json.dumps(fields).encode()).mode == "group"


async def test_a_backup_has_the_format_of_its_data(evening, tmp_path):
    async def format_of_a_backup():
        await back_up(evening.database, tmp_path / "backup", lambda *_: None)
        return msgspec.msgpack.decode(gzip.decompress((tmp_path / "backup").read_bytes()))["format"]

    assert await format_of_a_backup() == 1
    await evening.database.stamp_format()
    assert await format_of_a_backup() == FORMAT


def test_steps_run_in_order_from_the_stored_version(monkeypatch):
    steps = {n: lambda old, n=n: old["seen"].append(n) for n in (1, 2, 3)}
    monkeypatch.setitem(queue.MIGRATIONS, OUTBOX, steps)
    monkeypatch.setattr(migrations, "FORMAT", 4)
    entry = Entry(OUTBOX, 0, "1-1", "1", 0, b'{"seen":[]}', None, format=2)
    assert entry.content == b'{"seen":[2,3]}'


@pytest.mark.parametrize(
    "fields",
    [{"format": 1}, {"format": 1, "players": 5}, {"format": 1, "players": [5]}, {"format": 0}],
)
def test_damage_in_an_older_format_is_only_unreadable(fields):
    with pytest.raises(UnreadableData):
        Match.decode("game:x", json.dumps(fields).encode())


def test_a_chat_stays_in_its_shard():
    assert [shard_of(lane) for lane in ("101", "102", "-1001", "abcdefghij")] == [4, 6, 5, 2]


async def test_votes_of_format_1_lapse_as_their_new_card_says(evening):
    await evening.start()
    evening.game_id, maryam = "yhzdoau9ny", evening.friends[2]
    await maryam.says("/help")
    await maryam.taps_data(f"cancel:{evening.game_id}:0:")
    assert "موافق‌ها" in maryam.sees
    await evening.wait((await evening.match()).options.turn_seconds + 900)
    assert (await evening.match()).vote.voters == []
