"""Friends tap and type at random, while time jumps and the bot restarts.

For a longer walk, set WALKS to the number of seeds.
"""

import os
import re
from random import Random

import pytest

from tests.kit.declared import COMMANDS
from tests.kit.fingers import commits, places, traps, under_the_finger
from tests.kit.reading import all_text, bot_messages, buttons_of, seen_by, text_of
from tests.kit.stage import Stage
from tgbot.features.daily.announcements import screens_for
from tgbot.features.daily.documents import DailyMatch
from tgbot.features.lobbies.buttons import LobbyAction
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.screens.scene import ORDINARY, Heading
from tgbot.rules.clock import HOUR, MINUTE
from tgbot.rules.game import Status
from tgbot.rules.plans import Slot
from tgbot.store.transaction import Transaction
from tgbot.ui.language import language
from tgbot.ui.taps import Action, read_tap

STEPS = 450
TEXTS = [
    *sorted({f"/{command.name}" for command in COMMANDS}),
    *("/cancel", "/newgame", "۳ ۵ ۹", "۷", "کارت وسطیت زوجه؟", "سلام", "/settings پاریس"),
    *("/ask جمع کارت‌هات زوجه؟", "/guess ۳ ۵ ۹"),
]
ONWARD = {
    LobbyAction.JOIN,
    LobbyAction.BEGIN,
    Action.ASK,
    Action.GUESS,
    Action.PLAN,
    LobbyAction.REMATCH,
    LobbyAction.NEW_GAME,
}
FOR_ONE_TURN = {Action.ASK, Action.ASK_CONFIRMED, Action.GUESS, Action.GUESS_CONFIRMED, Action.HINT}
WAITING = "👈 نوبت:"


class Walk:
    def __init__(self, stage, seed):
        self.stage, self.random = stage, Random(seed)
        self.friends = stage.friends[:4]
        self.ever_shown = {chat: [] for chat in stage.world.state.chats}
        self.games, self.positions, self.log = {}, {}, []

    async def step(self):
        friend = self.random.choice(self.friends)
        chat = self.random.choice([friend.chat, friend.chat, self.stage.group])
        acts = {
            self.play_on: 38,
            self.tap_newest: 28,
            self.tap_live: 11,
            self.tap_stale: 6,
            self.write: 14,
            self.wait: 2.5,
            self.restart: 0.5,
        }
        act = self.random.choices(list(acts), list(acts.values()))[0]
        if act == self.play_on and (on_turn := self.on_turn()):
            friend = self.random.choice(on_turn)
        before = {f.id: f.chat.last_message_id for f in self.friends}
        await act(friend, chat)
        await self.read_games()
        self.check_group()
        for each in self.friends:
            self.check_chat(each)
            self.check_told(each, before[each.id], acted=each is friend and act != self.wait)

    def on_turn(self):
        return [f for f in self.friends if "on turn" in self.positions.get(f.id, {}).values()]

    async def play_on(self, friend, _):
        """Left to chance, hardly anyone would finish a move."""
        choices = [c for c in self.offered(bot_messages(friend.chat)) if is_a_step(c[2])]
        if choices and self.random.random() < 0.9:
            choices = [choice for choice in choices if choice[0] is choices[-1][0]]
        await self.tap(friend, friend.chat, choices or self.offered(bot_messages(friend.chat)[-1:]))

    async def tap_newest(self, friend, chat):
        await self.tap(friend, chat, self.offered(seen_by(chat, friend.id)[-1:]), eager=True)

    async def tap_live(self, friend, chat):
        await self.tap(friend, chat, self.offered(seen_by(chat, friend.id)[-12:]))

    async def tap_stale(self, friend, chat):
        await self.tap(friend, chat, self.ever_shown[chat.id])

    def offered(self, messages):
        return [
            (message, place, button)
            for message in messages
            for place, button in places(message.get("reply_markup"))
            if "?start=" in button.get("url", "?start=")
            and button.get("callback_data") != "language::0:en"  # The checks read Persian.
        ]

    async def tap(self, friend, chat, choices, eager=False):
        if not choices:
            return await self.write(friend, chat)
        self.ever_shown[chat.id] += self.offered(bot_messages(chat)[-1:])
        weights = [8 if eager and leads_on(button) else 1 for *_, button in choices]
        message, place, button = self.random.choices(choices, weights)[0]
        self.log.append((friend.id, chat.id, button.get("callback_data") or button["url"]))
        before = seen_by(chat, friend.id)
        self.stage.calls.clear()
        popup = await friend.presses(message, button)
        edits = [c for c in self.stage.calls if c.method.startswith(("send", "edit"))]
        assert popup or edits, "a tap got no answer"
        shown = under_the_finger(message, before, seen_by(chat, friend.id))
        assert not (message in before and traps(place, button, shown))
        return None

    async def write(self, friend, chat):
        text = self.random.choice(TEXTS)
        self.log.append((friend.id, chat.id, text))
        self.stage.calls.clear()
        await friend.says(text, chat)
        if chat is friend.chat:
            assert self.stage.sent("sendMessage", "sendPhoto"), "a message got no answer"

    async def wait(self, *_):
        self.log.append(seconds := self.random.choice([3 * MINUTE, 5 * HOUR, 7 * HOUR, 25 * HOUR]))
        await self.stage.wait(seconds)

    async def restart(self, *_):
        self.log.append("restart")
        await self.stage.restart()

    async def read_games(self):
        database, store = self.stage.database, Transaction(self.stage.database, 0)
        self.games = {}
        for kind in (Match, StoredLobby):
            ids = [key.partition(":")[2] async for key in database.scan(f"{kind.kind}:*")]
            self.games |= {game.id: game for game in await store.get_readable(kind, ids)}

    def check_group(self):
        """It holds no secret, and each live board is its game's only one, and is up to date."""
        assert not re.search("کد تو|دفترچه: کد|پیش‌بینی تو", all_text(self.stage.group))
        buttons = (b for message in bot_messages(self.stage.group) for b in buttons_of(message))
        taps = filter(None, (read_tap(button.get("callback_data", "")) for button in buttons))
        boards = [tap for tap in taps if tap.action is Action.HERE]
        assert len({tap.game for tap in boards}) == len(boards)
        for tap in boards:
            game = self.games[tap.game].game
            assert (game.status, game.turn_number) == (Status.RUNNING, tap.turn)

    def check_chat(self, friend):
        if not (messages := bot_messages(friend.chat)):
            return
        last = text_of(messages[-1])
        assert buttons_of(messages[-1]) or WAITING in last or "/start" in last, f"dead end: {last}"

        for message in messages:
            taps = [read_tap(b.get("callback_data", "")) for b in buttons_of(message)]
            for tap in taps if "کدوم بازی" not in text_of(message) else ():
                if tap and tap.action in FOR_ONE_TURN and tap.slot is not Slot.NOW:
                    assert position(self.games[tap.game], friend) in ("waiting", "on turn")
                elif tap and tap.action in FOR_ONE_TURN:
                    match = self.games[tap.game]
                    assert position(match, friend) == "on turn", text_of(message)
                    assert match.game.turn_number == tap.turn

        # A list names several games, each in a paragraph of its own.
        is_list = last.startswith("🗂")
        for part in last.split("\n\n") if is_list else [last]:
            named = [game for game in self.games.values() if label(game) in part]
            held = {position(game, friend) for game in named} or {None}
            if None in held and named and re.search("داری تماشا می‌کنی|📜 تاریخچه،", part):
                continue  # A spectator's page.
            for claim, true_of in claims(friend).items():
                if re.search(claim, part, re.MULTILINE):
                    assert held & true_of, f"{friend.person.name} is {held}, but reads: {part}"

    def check_told(self, friend, last_id, acted):
        """A change of position brings a new message, unless it is their own plain doing."""
        now = {id_: position(game, friend) for id_, game in self.games.items()}
        fresh = " ".join(text_of(m) for m in bot_messages(friend.chat) if m["message_id"] > last_id)
        before = self.positions.get(friend.id, now)
        for game_id in now.keys() | before.keys():
            change = before.get(game_id), now.get(game_id)
            if change[0] != change[1]:
                is_own = acted and change[1] in ("seated", "waiting", None)
                is_lesson = getattr(self.games.get(game_id), "lesson", False)
                has_lapsed = getattr(self.games.get(game_id), "day", None) and not acted
                is_told = fresh or is_own or is_lesson or has_lapsed
                assert is_told, f"{friend.person.name} not told: {change}"
        self.positions[friend.id] = now


def leads_on(button):
    tap = read_tap(button.get("callback_data", ""))
    return commits(button) or (tap and tap.action in ONWARD and button["text"][0] != "↩")


def is_a_step(button):
    tap = read_tap(button.get("callback_data", ""))
    is_forward = button["text"][0] not in "↩⌫🎯"
    return tap and tap.action in FOR_ONE_TURN and is_forward and " · " not in button["text"]


def label(game):
    screens = screens_for(game) if isinstance(game, DailyMatch) else ORDINARY
    return Heading(game.id, game.mascot, "", "", screens).label(language("fa"))


def position(game, friend):
    if isinstance(game, StoredLobby):
        if game.lobby.seats(friend.id):
            return "seated"
        return "awaited" if game.lobby.involves(friend.id) else None
    if (seat := game.seat_of(friend.id)) is None:
        return None
    if game.game.status is not Status.RUNNING:
        return "over"
    return "out" if seat in game.game.out else "on turn" if seat == game.game.turn else "waiting"


def claims(friend):
    """What a message may say, and the positions in which that is true."""
    name = friend.person.name
    return {
        f"نوبت توئه|{WAITING} {name}$": {"on turn"},
        r"\A(?s:(?!.*برای بعد).*)(از کی می‌پرسی|دربارهٔ چی می‌پرسی|حدس می‌زنی)": {"on turn"},
        "الان نوبت تو نیست؛|نوبت بعدیت چی|نوبتت که بشه، این رو": {"waiting"},
        f"{WAITING} (?!{name}$)": {"waiting", "out"},
        "نوبتت سوخت": {"waiting"},
        "حذف شدی\\. می‌تونی|حذف شدی و فقط تماشا": {"out"},
        "داری تماشا می‌کنی": set(),
        "نشستی سر میز": {"seated"},
        r"سر میز \(|میزش بازه": {"seated", "awaited"},
        "یه دست دیگه می‌خواد": {"awaited"},
        "لغو بشه؟": {"on turn", "waiting", "out"},
        "برنده شد|بازی لغو شد|بی‌برنده تموم شد": {"over", None},
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "3"))))
async def test_nobody_is_left_unanswered_stuck_or_misinformed(redis_server, seed, caplog):
    async with Stage(redis_server.url, seed).running() as stage:
        walk = Walk(stage, seed)
        await stage.game(3)
        try:
            for _ in range(STEPS):
                await walk.step()
        finally:
            print(*walk.log[-12:], sep="\n")
    assert [r.getMessage() for r in caplog.records if r.levelname == "ERROR"] == []
    games = [game for game in walk.games.values() if isinstance(game, Match)]
    assert sum(len(game.moves) for game in games) > 20, "the walk hardly played"
