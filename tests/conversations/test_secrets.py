import pytest

from tests.kit.games import twins
from tests.kit.stage import LATE, PUBLIC, WHISPER, Stage
from tgbot.play import beginnings, lobbies


async def play(redis_server, seed, answers):
    """Everything that the bot sends to each chat during a few moves; and the game."""
    redis_server.client.flushall()
    async with Stage(redis_server.url, seed).running() as stage:
        players = await stage.game(3, *answers)
        for turn, player in enumerate(players * 2):
            subject = "وسطی" if turn < 3 else "جمع هر سه"
            await player.asks(players[(turn + 1) % 3], subject, "زوجه؟")
            await player.says("/board")
        await players[0].says("/board", stage.group)
        await players[0].says(f"/guess {players[2].person.name} 9 10 11")
        sent = {chat: [] for chat in (stage.group.id, *(player.id for player in players))}
        for call in stage.sent("sendMessage", "sendPhoto", "editMessageText"):
            sent[call.parameters["chat_id"]].append(call.parameters)
        return list(sent.values()), (await stage.match()).game


@pytest.fixture
def sent_in_twins(redis_server, monkeypatch):
    """What the group and each seat get in a game, and in the twin that `choose` picks for it."""

    async def play_both(seed, answers, choose):
        monkeypatch.setattr(lobbies, "new_id", lambda: "samegame")
        sent, game = await play(redis_server, seed, answers)
        twin, real_deal = choose(game), beginnings.deal
        monkeypatch.setattr(beginnings, "deal", lambda *given: real_deal(*given) and twin.deal)
        sent_in_twin, _ = await play(redis_server, seed, answers)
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
