"""Every button of every screen is pressed, and the spot under the finger is looked at again."""

from copy import deepcopy

import pytest

from tests.kit.fingers import places, traps, under_the_finger
from tests.kit.reading import bot_messages, labels_of, seen_by
from tgbot.screens.commands import COMMANDS
from tgbot.screens.taps import Action

NO_BUTTON_LEADS_THERE = {Action.START}
KEPT = (
    "game", "lobby", "user", "group", "draft", "chat", "card", "deadlines", "timers", "ranking",
    "tournament", "seekers",
)  # fmt: skip


class Walk:
    """Presses each button of each layout once, going back to a saved world before every press."""

    def __init__(self, stage, client):
        self.stage, self.client = stage, client
        self.layouts, self.pressed, self.traps = set(), set(), []

    def save(self):
        keys = [k for k in self.client.scan_iter(count=1000) if k.decode().split(":")[2] in KEPT]
        chats = self.stage.world.state.chats.values()
        return {k: self.client.dump(k) for k in keys}, {
            c.id: (dict(c.messages), deepcopy(c.ephemeral)) for c in chats
        }

    def load(self, saved):
        with self.client.pipeline() as pipeline:
            for key in self.save()[0]:
                pipeline.delete(key)
            for key, value in saved[0].items():
                pipeline.restore(key, 0, value)
            pipeline.execute()
        for chat in self.stage.world.state.chats.values():
            messages, ephemeral = saved[1][chat.id]
            chat.messages, chat.ephemeral = dict(messages), deepcopy(ephemeral)

    async def from_here(self, friend, chats, texts=()):
        """From each screen that this friend sees, and from the reply to each text."""
        start = self.save()
        for chat in chats:
            await self.through(friend, chat, bot_messages(chat)[-3:])
            for text in texts:
                self.load(start)
                await friend.says(text, chat)
                await self.through(friend, chat, bot_messages(chat)[-1:])
            self.load(start)

    async def through(self, friend, chat, messages):
        saved = self.save()
        for message in deepcopy(messages):
            buttons = [
                (p, b) for p, b in places(message.get("reply_markup")) if "callback_data" in b
            ]
            layout = chat.type, *((place, kind_of(button)) for place, button in buttons)
            for place, button in buttons if layout not in self.layouts else ():
                self.layouts.add(layout)
                if (spot := (chat.type, place, kind_of(button))) in self.pressed:
                    continue
                self.pressed.add(spot)
                self.load(saved)
                before = seen_by(chat, friend.id)
                await friend.presses(message, button)
                shown = under_the_finger(message, before, seen_by(chat, friend.id))
                self.traps += [(button["text"], trap) for trap in traps(place, button, shown)]
                await self.through(friend, chat, shown)
        self.load(saved)


def kind_of(button):
    """Its action, and which parts of a draft it carries."""
    action, _, _, detail = button["callback_data"].split(":")
    return action, tuple(map(bool, detail.split(".")))


async def test_no_committing_button_takes_the_place_of_the_one_that_led_to_it(
    stage, sara, ali, group, redis_server
):
    walk = Walk(stage, redis_server.client)
    commands = sorted({f"/{command.name}" for command in COMMANDS})
    half_typed = ("۳ ۵ ۹", "از ۶ بزرگتره؟", "وسطی ۶", "کارت وسطیت زوجه؟", "وسطی از ۹۰ کمتره؟")

    await sara.says("/start")
    await walk.from_here(sara, [sara.chat, group], commands)
    await stage.lobby(2)
    await sara.says("/newgame @negar", group)
    await walk.from_here(ali, [ali.chat, group], ["/cancel", "/games"])
    await walk.from_here(sara, [group], ["/cancel"])
    await sara.says("/cancel", group)
    await sara.taps("✅", group)

    # With the second game, each command first asks which is meant.
    for count, options in ((3, ()), (2, ("هر عددی",))):
        players = await stage.game(count, *options)
        for player in players * 3 + players[: players.index(sara)]:
            await player.asks()
        await walk.from_here(sara, [sara.chat], [*commands, *half_typed])
        await walk.from_here(sara, [group], [*commands, "/ask کارت وسطیت زوجه؟", "/guess ۳ ۵ ۹"])
        await stage.friends[4].taps("🕹", group)
        await walk.through(stage.friends[4], group, stage.friends[4].only_sees())
    await sara.says("/newgame")
    await walk.from_here(sara, [sara.chat, group], ["/cancel", "/games"])
    await ali.taps_data(f"cancel!:{stage.game_id}:0:")
    await walk.from_here(sara, [sara.chat])
    await sara.taps_data(f"resign!:{stage.game_id}:0:{sara.id}")
    await sara.taps("یه دست دیگه", group)
    await walk.from_here(ali, [ali.chat, group])

    await sara.says("/tournament", group)
    for friend in stage.friends[1:4]:
        await friend.says("/start")
        await friend.says("/tournament", group)
        await friend.taps("🙋", group)
    await sara.taps("▶️", group)
    await walk.from_here(sara, [sara.chat, group], ["/tournament"])
    await walk.through(ali, group, [await sara.sends_inline(group, "challenge")])

    assert walk.traps == []
    assert set(Action) - {kind[0] for *_, kind in walk.pressed} == NO_BUTTON_LEADS_THERE


async def test_a_lobbys_buttons_keep_their_places(stage, sara, ali, group):
    def bottom_rows():
        return bot_messages(group)[-1]["reply_markup"]["inline_keyboard"][-4:]

    await stage.lobby(1)
    before = [[button["text"][0] for button in row] for row in bottom_rows()]
    for friend, label in [(ali, "🙋"), (sara, "🤖"), (sara, "⚙️"), (ali, "🚪"), (sara, "➖")]:
        await friend.taps(label, group)
        assert [[button["text"][0] for button in row] for row in bottom_rows()] == before
    assert "🔘 ۶ ساعت" in labels_of(bot_messages(group)[-1])


@pytest.mark.parametrize("people", [1, 2])
async def test_two_touches_on_a_computer_begin_no_game(stage, sara, group, people):
    await stage.lobby(people)
    if people == 1:
        await sara.taps("🤖 آسون", group)
    for _ in range(2):
        await sara.taps("🤖 حرفه‌ای", group)
    assert await stage.records() == []
    await sara.taps("▶️", group)
    assert len((await stage.record())["players"]) == 4
