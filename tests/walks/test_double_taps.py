"""Every button of every screen is pressed, and the spot under the finger is looked at again."""

import json
from copy import deepcopy

import pytest

from tests.kit.declared import ACTIONS, COMMANDS
from tests.kit.fingers import hit_again, places, traps, under_the_finger
from tests.kit.modes import seek
from tests.kit.reading import bot_messages, labels_of, seen_by
from tgbot.features.home.buttons import HomeAction
from tgbot.features.owner.buttons import OwnerAction
from tgbot.features.pauses.buttons import PauseAction
from tgbot.games.documents import compression

NO_BUTTON_LEADS_THERE = {HomeAction.START, OwnerAction.SHOW_ID, *PauseAction}
KEPT = (
    "game", "lobby", "user", "group", "draft", "chat", "card", "deadlines", "timers", "ranking",
    "tournament", "seekers", "riddle", "shown", "ban", "report",
)  # fmt: skip

DOCUMENTS = ("game", "lobby", "user", "group", "tournament", "riddle", "ban", "report")
ON_SCREEN = {
    "options_shown", "computers_shown", "asked_about", "watchers", "panels", "resign_cards",
    "cancel_offered", "board_at", "turn_cards", "shown_at",
}  # fmt: skip


class Walk:
    """Presses each button of each layout once, going back to a saved world before every press."""

    def __init__(self, stage, client):
        self.stage, self.client = stage, client
        self.layouts, self.pressed, self.traps = set(), set(), []

    def keys(self, kinds):
        return [key for key in self.client.keys("*") if key.decode().split(":")[2] in kinds]

    def dumps(self, keys):
        with self.client.pipeline(transaction=False) as pipeline:
            for key in keys:
                pipeline.dump(key)
            return dict(zip(keys, pipeline.execute(), strict=True))

    def save(self):
        chats = self.stage.world.state.chats.values()
        shown = {c.id: (dict(c.messages), deepcopy(c.ephemeral)) for c in chats}
        return self.dumps(self.keys(KEPT)), shown

    def load(self, saved):
        now = self.dumps(self.keys(KEPT))
        with self.client.pipeline() as pipeline:
            for key in now.keys() - saved[0].keys():
                pipeline.delete(key)
            for key, value in saved[0].items() - now.items():
                pipeline.restore(key, 0, value, replace=True)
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
                unchanged = [message] if message in seen_by(chat, friend.id) else []
                await self.again(friend, button, hit_again(place, shown + unchanged))
                await self.through(friend, chat, shown)
        self.load(saved)

    async def again(self, friend, first, under_the_finger):
        for message, second in deepcopy(under_the_finger):
            saved, before = self.save(), self.facts()
            await friend.presses(message, second)
            if self.facts() != before:
                self.traps.append((first["text"], second["text"]))
            self.load(saved)

    def facts(self):
        """All that is stored about games, people and groups, but for what is on whose screen."""
        found, keys = self.dumps(self.keys(["seekers"])), self.keys(DOCUMENTS)
        for key, value in zip(keys, self.client.mget(keys), strict=True):
            stored = json.loads(compression.expand(value))
            found[key] = {name: stored[name] for name in stored.keys() - ON_SCREEN}
        return found


def kind_of(button):
    """Its action, and which parts of a draft it carries."""
    action, _, _, detail = button["callback_data"].split(":")
    return action, tuple(map(bool, detail.split(".")))


async def test_a_second_touch_on_the_same_spot_changes_nothing(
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
    await sara.taps("⚙️", group)
    await walk.from_here(sara, [group], ["/cancel"])
    await sara.says("/cancel", group)
    await sara.taps("✅", group)

    # With the second game, each command first asks which is meant.
    for count, options in ((3, ()), (2, ("هر عددی",))):
        players = await stage.game(count, *options)
        for player in players * 3 + players[: players.index(sara)]:
            await player.asks()
        await walk.through(ali, ali.chat, [ali.find("ایرانم")[0]] if count == 3 else [])
        await walk.from_here(sara, [sara.chat], [*commands, *half_typed])
        await walk.from_here(sara, [group], [*commands, "/ask کارت وسطیت زوجه؟", "/guess ۳ ۵ ۹"])
        waiting = next(player for player in players if player is not sara)
        await waiting.says("/games")
        await walk.from_here(waiting, [waiting.chat], ["/ask", "۳ ۵ ۹"])
        if count == 3:
            await waiting.plays("سارا جمع کارت‌هات زوجه؟")
            await walk.from_here(waiting, [waiting.chat])
        await stage.friends[4].taps("🕹", group)
        await walk.through(stage.friends[4], group, stage.friends[4].only_sees())
    await sara.says("/newgame")
    await walk.from_here(sara, [sara.chat, group], ["/cancel", "/games"])
    await ali.taps_data(f"cancel!:{stage.game_id}:0:")
    await walk.from_here(sara, [sara.chat])
    await sara.taps_data(f"resign!:{stage.game_id}:0:{sara.id}")
    await walk.from_here(sara, [sara.chat, group])
    await walk.from_here(ali, [ali.chat, group])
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

    await stage.restart(owner_ids=(stage.friends[4].id,))
    await stage.friends[4].says("/start")
    await seek(*(strangers := stage.more_friends("کیان", "پریسا")))
    for stranger in strangers:
        await walk.from_here(stranger, [stranger.chat])
    await strangers[0].taps("🚩")
    await strangers[0].taps("✅")
    await walk.from_here(stage.friends[4], [stage.friends[4].chat])

    assert walk.traps == []
    assert ACTIONS - {kind[0] for *_, kind in walk.pressed} == NO_BUTTON_LEADS_THERE


async def test_a_lobbys_buttons_keep_their_places(stage, sara, ali, group):
    def bottom_rows():
        return bot_messages(group)[-1]["reply_markup"]["inline_keyboard"][-2:]

    await stage.lobby(1)
    before = [[button["text"][0] for button in row] for row in bottom_rows()]
    for friend, label in [
        (ali, "🙋"), (sara, "🤖 ربات"), (sara, "🤖 آسون"), (ali, "🚪"), (sara, "🤖 ربات"),
        (sara, "➖"), (sara, "⚙️ بیشتر"),
    ]:  # fmt: skip
        await friend.taps(label, group)
        assert [[button["text"][0] for button in row] for row in bottom_rows()] == before
    assert "🔘 ۶ ساعت" in labels_of(bot_messages(group)[-1])


@pytest.mark.parametrize("opening", ["🎲", "میز بعدی", "یه دست دیگه"])
async def test_no_button_of_a_new_lobby_changes_anything_for_its_opener(
    stage, sara, group, redis_server, opening
):
    """Other messages may stand below the tapped one, so the finger can be over any row."""
    await sara.says("/start")
    await sara.says("/start", group)
    if opening == "میز بعدی":
        await stage.game(4)
    elif opening == "یه دست دیگه":
        await stage.game(2)
        await sara.taps_data(f"resign!:{stage.game_id}:0:{sara.id}")
    opener = stage.friends[4] if opening == "میز بعدی" else sara
    await opener.says("/start")
    await opener.taps(opening, group)
    walk = Walk(stage, redis_server.client)
    card = bot_messages(group)[-1]
    assert "▶️" in "".join(labels_of(card))
    await walk.again(
        opener, {"text": opening}, [(card, b) for _, b in places(card["reply_markup"])]
    )
    assert walk.traps == []
