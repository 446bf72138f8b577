from functools import partial

import pytest

from tests.kit.games import twins
from tests.kit.reading import bot_messages
from tests.kit.stage import LATE, PUBLIC, WHISPER, Stage
from tgbot.features.lobbies.service import seats
from tgbot.rules.deal import deal


async def play_in_the_group(stage, players):
    """Everything that can be tapped or typed there, against a server without ephemeral messages."""
    stage.emulator.methods.knows_ephemeral = False
    for turn, player in enumerate(players * 2):
        target = players[(turn + 1) % 3].person.name
        for action in ("here", "open", "turn", "board", "ask", "guess", "hint", "hand", "predict"):
            # Each time, the bot has forgotten what the server is like.
            await stage.database.command("DEL", f"{stage.database.prefix}no-ephemeral")
            await player.taps_data(f"{action}:{stage.game_id}:{turn}:", stage.group)
        for text in ("/ask وسطی", f"{target} ۹ ۱۰ ۱۱", f"{target} جمع کارت‌هات زوجه؟"):
            await player.replies(text, bot_messages(stage.group)[0])
        await player.taps("✅", stage.group)


async def play_in_private(stage, players):
    for turn, player in enumerate(players * 2):
        subject = "وسطی" if turn < 3 else "جمع هر سه"
        await player.asks(players[(turn + 1) % 3], subject, "زوجه؟")
        await player.says("/board")
    await players[0].says("/board", stage.group)
    await players[0].says(f"/guess {players[2].person.name} 9 10 11")


async def play(redis_server, seed, answers, script):
    """Everything that the bot sends to each chat during a few moves; and the game."""
    redis_server.client.flushall()
    async with Stage(redis_server.url, seed).running() as stage:
        await script(stage, players := await stage.game(3, *answers))
        sent = {chat: [] for chat in (stage.group.id, *(player.id for player in players))}
        for call in (call for call in stage.calls if call.method.startswith(("send", "edit"))):
            call.parameters.get("ephemeral_message_parameters", {}).update(callback_query_id="")
            sent[call.parameters["chat_id"]].append(call.parameters)
        return list(sent.values()), (await stage.match()).game


@pytest.fixture
def sent_in_twins(redis_server, monkeypatch):
    """What the group and each seat get in a game, and in the twin that `choose` picks for it."""

    async def play_both(seed, answers, choose, script=play_in_private):
        monkeypatch.setattr(seats, "new_id", lambda: "samegame")
        sent, game = await play(redis_server, seed, answers, script)
        twin, real_deal = choose(game), deal
        monkeypatch.setattr(seats, "deal", lambda *given: real_deal(*given) and twin.deal)
        sent_in_twin, _ = await play(redis_server, seed, answers, script)
        return sent, sent_in_twin

    return play_both


@pytest.mark.parametrize(("seed", "answers"), [(0, PUBLIC), (1, WHISPER), (2, LATE)])
async def test_a_different_hidden_code_gives_everyone_else_the_same_bytes(
    sent_in_twins, seed, answers
):
    sent, sent_in_twin = await sent_in_twins(
        seed, answers, lambda game: next(twins(game, 2, [None, 0, 1, 2]))
    )
    assert sent[:3] == sent_in_twin[:3]
    assert sent[3] != sent_in_twin[3]


async def test_a_different_answer_that_is_not_out_gives_the_others_the_same_bytes(sent_in_twins):
    sent, sent_in_twin = await sent_in_twins(
        2,
        LATE,
        lambda game: next(g for g in twins(game, 2, [None, 0]) if g.history != game.history),
    )
    assert [a == b for a, b in zip(sent, sent_in_twin, strict=True)] == [True, True, False, False]


@pytest.mark.parametrize("is_dropped", [False, True])
async def test_a_plan_that_is_not_played_gives_the_others_the_same_bytes(
    redis_server, monkeypatch, is_dropped
):
    monkeypatch.setattr(seats, "new_id", lambda: "samegame")

    async def script(stage, players, *, plans):
        first, second, third = players
        await third.says(f"{second.person.name} جمع کارت‌هات زوجه؟")
        await third.taps("✅" if plans else "✖️")
        await third.replies(f"{first.person.name} ۹ ۱۰ ۱۱", bot_messages(stage.group)[0])
        await first.asks(second, "جمع هر سه", "زوجه؟")
        for player in (first, second):
            await player.says("/board")
            await player.says("/ask")
        if is_dropped:
            await second.asks(first)
            assert ("چیده بودی" in third.sees) == plans

    sent, _ = await play(redis_server, 0, PUBLIC, partial(script, plans=True))
    sent_without, _ = await play(redis_server, 0, PUBLIC, partial(script, plans=False))
    assert [a == b for a, b in zip(sent, sent_without, strict=True)] == [True, True, True, False]


async def test_a_server_that_ignores_the_ephemeral_parameter_is_sent_no_secret(sent_in_twins):
    (to_group, *to_players), (in_twin, *to_twins) = await sent_in_twins(
        2,
        LATE,
        lambda game: next(twins(game, 2, [None])),
        play_in_the_group,
    )
    assert sum("ephemeral_message_parameters" in call for call in to_group) > 30
    assert to_group == in_twin
    assert to_players[2] != to_twins[2]
