import pytest

from tests.kit.games import twins
from tests.kit.stage import Stage
from tgbot.play import beginnings, lobbies
from tgbot.store.documents import Match
from tgbot.store.transaction import Transaction


async def play(redis_server, seed):
    """Everything that the bot sends to each chat during a few moves; and the game."""
    redis_server.client.flushall()
    async with Stage(redis_server.url, seed).running() as stage:
        players = await stage.game(3, *["جواب علنی"] * (seed % 2))
        for turn, player in enumerate(players * 2):
            await player.asks(players[(turn + 1) % 3], relation="زوج یا فرد")
            await player.says("/board")
        await players[0].says("/board", stage.group)
        sent = {chat: [] for chat in (stage.group.id, *(player.id for player in players))}
        for call in stage.sent("sendMessage", "sendPhoto", "editMessageText"):
            sent[call.parameters["chat_id"]].append(call.parameters)
        return list(sent.values()), (
            await Transaction(stage.database, 0).get(Match, stage.game_id)
        ).game


@pytest.mark.parametrize("seed", range(2))
async def test_a_different_hidden_code_gives_everyone_else_the_same_bytes(
    redis_server, monkeypatch, seed
):
    monkeypatch.setattr(lobbies, "new_id", lambda: "samegame")
    sent, game = await play(redis_server, seed)
    twin, real_deal = next(twins(game, 2, [None, 0, 1, 2])), beginnings.deal
    monkeypatch.setattr(beginnings, "deal", lambda *arguments: real_deal(*arguments) and twin.deal)
    sent_in_twin, _ = await play(redis_server, seed)
    assert sent[:3] == sent_in_twin[:3]
    assert sent[3] != sent_in_twin[3]
