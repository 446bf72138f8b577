"""A backup of format 2, with every mode in it, loads and plays on."""

import json
from pathlib import Path

import msgspec
import pytest

from tests.kit.duels import players_of, running
from tests.kit.stage import Stage
from tests.upgrades.shapes import is_kept
from tgbot.cli.check import check
from tgbot.features.challenges.documents import InlineCard
from tgbot.features.tournaments.documents import StoredTournament
from tgbot.games.documents.match import Match
from tgbot.playground.state import InlineMessage
from tgbot.store.backup.operations import restore
from tgbot.store.queues.messages import (
    Deletion,
    EphemeralEdit,
    InlineEdit,
    OutboxMessage,
    Post,
    Rewrite,
)
from tgbot.store.queues.queue import OUTBOX, Entry
from tgbot.store.transaction import Transaction

FORMAT_2 = Path(__file__).parents[1] / "data" / "format-2"
MODES = {"group", "private", "solo", "lesson", "daily", "tournament", "matched"}


async def test_format_2_loads_whole_and_plays_on(redis_server):
    stored = list(map(json.loads, (FORMAT_2 / "everything.jsonl").read_text().splitlines()))
    async with Stage(redis_server.url, bot_id=1).running(start=False) as stage:
        await restore(stage.database, FORMAT_2 / "everything.backup", lambda *_: None)
        loaded = json.loads(json.dumps([*await stage.records(), *await stage.tries()]))
        assert is_kept(stored, loaded)
        assert await check(stage.settings) == 0
        ids = [key.partition(":")[2] async for key in stage.database.scan("game:*")]
        matches = await Transaction(stage.database, 0).get_readable(Match, ids)
        assert {match.mode for match in matches if match.game.winner is None} == MODES

        sara, ali, maryam = stage.friends[:3]
        (challenge,) = filter(None, (InlineCard.of(match).id for match in matches))
        card = stage.group.post(0, ali.person.to_json(), text="Telegram still has this card.")
        stage.world.state.inline_messages[challenge] = InlineMessage(-1001, card["message_id"])
        stage.lose_time(600)
        await stage.start()
        for friend in stage.friends:
            await friend.says("/start")
        assert "🥇 Ali" in await sara.says("/top")
        for record in await running(stage):
            turn, players = len(record["moves"]), record["players"]
            (mover,) = players_of(stage, {"players": [players[turn]]})
            target = (turn + 1) % len(players)
            code = ".".join(map(str, players[target]["code"]))
            await mover.taps_data(f"guess!:{record['id']}:{turn}:{target}.{code}")
        await stage.wait(1)
        assert [record.get("round") for record in await running(stage)] == [2, 2]
        assert "برنده شد" in stage.group.messages[card["message_id"]]["text"]
        (open_try,) = await maryam.tries()
        await maryam.says("/daily")
        await maryam.guesses(open_try["code"])
        assert "بین ۲ نفری" in maryam.sees
        assert "Ali: ۱۵ امتیاز" in await sara.says("/daily", stage.group)
        assert "با ۳ تا حریف تازهٔ دیگه" in await ali.says("/top")
        assert "با سارا" in await ali.says("/stats")


@pytest.mark.parametrize("ending", ["played_out", "stopped"])
def test_an_ended_tournament_keeps_the_podium_that_was_announced(ending):
    rounds = [
        [{"entrants": [0, 1], "halves": [2, 0]}, {"entrants": [2], "halves": [2]}],
        [{"entrants": [1, 2], "halves": [0, 0]}, {"entrants": [0], "halves": [0]}],
    ]
    entrants = [{"id": user} for user in (1, 2, 3)]
    tournament = {"organiser": 1, "options": {}, "entrants": entrants, "rounds": rounds}
    stored = {"format": 2, "id": "a", "venue": {"chat": -1, "thread": None, "title": ""}}

    def medallists(**more):
        text = json.dumps(stored | {"tournament": tournament | {"ending": ending}} | more)
        places = StoredTournament.decode("tournament:a", text.encode()).tournament.medallists()
        return [place.entrant for place in places]

    assert medallists() == [2, 0]
    assert medallists(format=3) == ([0, 2] if ending == "played_out" else [])


def test_every_kind_of_packed_move_is_read():
    moves = json.loads((FORMAT_2 / "packed-moves.json").read_text())
    game = {"ended": ["id", "owl", "0" * 18, "".join(moves), 60, 0, [[1, "a"], [2, "b"]], None]}
    Match.migrations[2](game)
    assert game["moves"] == list(moves.values())


@pytest.mark.parametrize(
    ("fields", "operation"),
    [
        ({"card": "a", "is_retrial": True}, Post),
        ({"rewrites": True, "retires": "a"}, Rewrite),
        ({"removes": {"message": 5}}, Deletion),
        ({"ephemeral": {"group": -1}, "rewrites": True}, EphemeralEdit),
        ({"inline": "abc", "game": "a"}, InlineEdit),
    ],
)
def test_a_queued_message_keeps_its_meaning(fields, operation):
    old = {"chat": 1, "text": "hello"} | fields
    entry = Entry(OUTBOX, 0, "1-1", "1", 0, json.dumps(old).encode(), None, format=2)
    message = msgspec.json.decode(entry.content, type=OutboxMessage)
    kept = msgspec.to_builtins(message)
    assert type(message) is operation
    assert {name for name in old if kept.get(name) != old[name]} <= {"rewrites", "chat"}
