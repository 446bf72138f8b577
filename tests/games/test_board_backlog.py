"""Boards whose edits pile up, because Telegram is slow to take them."""

import asyncio

import pytest

from tests.kit.faults import handled, post
from tests.kit.reading import text_of
from tests.kit.stage import until
from tgbot.games.screens.sentences import question_sentence
from tgbot.rules.clock import HOUR
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.ui.language import language

SUBJECTS = "lowest", "middle", "highest", "total"


class Game:
    def __init__(self, stage, players):
        self.id, self.table, self.players = stage.game_id, stage.table, players

    async def ask(self, turn):
        """A question that no other turn asks. It does not wait for the group."""
        player, target = self.players[turn % 4], (turn + 1) % 4
        draft = f"{target}.{SUBJECTS[turn % 4]}.greater.{self.table[turn // 4]}."
        player.sends_tap(player.latest, f"ask!:{self.id}:{turn}:{draft}")
        await until(lambda: f"ask:{self.id}:{turn + 1}:" in str(self.players[target].chat.messages))


def hold_up_group_edits(monkeypatch):
    released, edit = asyncio.Event(), MessageClient.edit

    async def held_up(client, message, *more):
        if message.chat < 0:
            await released.wait()
        await edit(client, message, *more)

    monkeypatch.setattr(MessageClient, "edit", held_up)
    return released


async def test_each_games_board_catches_up_in_one_edit(stage, group, monkeypatch):
    games = [Game(stage, await stage.game(4)) for _ in range(2)]
    released, before = hold_up_group_edits(monkeypatch), len(stage.sent("editMessageText"))
    for turn in range(12):
        for game in games:
            await game.ask(turn)
    released.set()
    await stage.settle()
    edits = [call.parameters for call in stage.sent("editMessageText")[before:]]
    boards = [str(each["reply_markup"]) for each in edits if each["chat_id"] == group.id]
    assert len(boards) <= 1 + len(games), "the edit that was held up, and one for each game"
    assert all(f"here:{game.id}:12:" in "".join(boards) for game in games)


@pytest.mark.parametrize("between", ["nothing", "another message", "a repost"])
async def test_players_get_every_move_in_order_if_the_group_then_refuses(
    stage, group, monkeypatch, between
):
    game, released = Game(stage, await stage.game(4)), hold_up_group_edits(monkeypatch)
    for turn in range(5):
        if between == "a repost" and turn == 2:
            stage.clock.jump(HOUR + 1)
        await game.ask(turn)
        if between == "another message":
            await post(stage, [group], lambda _, turn=turn: f"{turn}")
    group.locked, before = True, len(stage.sent("sendMessage"))
    released.set()
    await stage.settle()
    history = (await stage.match()).game.history
    asked = [question_sentence(language("fa"), m.question, tuple(game.table)) for m, _ in history]

    def questions_for(player, calls):
        texts = (text_of(c.result) for c in calls if c.parameters["chat_id"] == player.id)
        found = (at for text in texts for at, question in enumerate(asked) if question in text)
        return [*dict.fromkeys(found)]  # A late answer repeats its question.

    for player in game.players:
        assert {*questions_for(player, stage.sent("sendMessage", "editMessageText"))} == {*range(5)}
        copies = questions_for(player, stage.sent("sendMessage")[before:])
        assert copies == sorted(copies)


async def test_refused_moves_do_not_name_a_player_who_was_forgotten_meanwhile(
    stage, ali, group, monkeypatch
):
    game = Game(stage, await stage.game(4))
    await ali.says("/forgetme")
    question, yes = ali.find("✅")
    released = hold_up_group_edits(monkeypatch)
    for turn in range(4):
        await game.ask(turn)
    ali.sends_tap(question, yes["callback_data"])
    await handled(stage)
    group.locked, before = True, len(stage.sent("sendMessage"))
    released.set()
    await stage.settle()
    told = "".join(text_of(call.result) for call in stage.sent("sendMessage")[before:])
    assert "پرسید" in told
    assert "Ali" not in told
