"""Members try at random to cheat, with forged taps among their moves.

A referee keeps its own books, from the game records alone, and compares them with the bot's.
For a longer run, set WALKS to the number of seeds.
"""

import os
from collections import Counter
from random import Random

import pytest

from tests.kit.duels import players_of, running
from tests.kit.reading import bot_messages, buttons_of, find_button, linked_in, seen_by, text_of
from tests.kit.stage import MONDAY_MORNING, Stage
from tgbot.chat.profiles import Group, User
from tgbot.features.matchmaking.documents import RatedPlayer
from tgbot.features.ratings.documents import GroupRatings
from tgbot.games.documents.match import Match
from tgbot.rules.clock import DAY, HOUR, MINUTE, day_of
from tgbot.store.transaction import Transaction
from tgbot.ui.taps import Action

STEPS = 250
NAMES = ("t.me/prize @winner", "/forgetme #cheat", "Plain")
DETAILS = ("", "0", "1", "all", "on", "easy", "show", "clock.120", "1.3.5.9", "en")


class Cheats:
    """Sara is the group's admin. Negar is not in it, which Telegram will not tell the bot."""

    def __init__(self, stage, seed):
        self.stage, self.random, self.group = stage, Random(seed), stage.group
        *self.members, self.outsider = stage.friends
        self.group.hides_members = True
        del self.group.members[self.outsider.id]
        self.referee = Referee(stage)

    async def step(self):
        acts = {
            self.open_a_game: 16,
            self.move: 26,
            self.quit: 9,
            self.cancel: 5,
            self.be_forgotten: 4,
            self.forge: 18,
            self.tap_anything: 8,
            self.follow_a_link: 4,
            self.hold_a_tournament: 2,
            self.seek: 4,
            self.rename: 2,
            self.wait: 2,
        }
        act = self.random.choices(list(acts), list(acts.values()))[0]
        # Two of them do most of it, so that they reach the limits.
        await act(self.random.choices(self.members, [4, 4, 1, 1])[0])
        await self.stage.wait(0)  # So that a next round is dealt before anything else happens.
        await self.referee.look()

    async def games(self):
        """The running ones, in an order that does not depend on their random ids."""
        return sorted(await running(self.stage), key=lambda r: (r["table"], ids_in(r)))

    async def games_of(self, friend):
        return [record for record in await self.games() if friend.id in ids_in(record)]

    async def open_a_game(self, friend):
        guests = [each for each in self.members[:2] if each is not friend]
        guests += self.random.sample(self.members[2:], self.random.random() < 0.25)
        before = await self.group_games()
        await friend.says("/newgame", self.group)
        self.referee.openers |= dict.fromkeys(await self.group_games() - before, friend.id)
        for guest in guests:
            await guest.says("/join", self.group)
        await friend.says("/begin", self.group)

    async def group_games(self):
        group = await Transaction(self.stage.database, 0).get(Group, self.group.id)
        return set(group.games if group else ())

    async def move(self, friend):
        for record in (await self.games_of(friend))[:2]:
            self.stage.game_id = record["id"]
            game = (await self.stage.match()).game
            mover = record["players"][game.turn]
            target = next(seat for seat in game.remaining if seat != game.turn)
            code = ".".join(map(str, record["players"][target]["code"]))
            data = f"ask!:{record['id']}:{game.turn_number}:{target}.total.parity.0.n"
            if self.random.random() < 0.5:
                data = f"guess!:{record['id']}:{game.turn_number}:{target}.{code}"
            if mover["id"] > 0:
                await players_of(self.stage, {"players": [mover]})[0].taps_data(data)

    async def quit(self, friend):
        for record in (await self.games_of(friend))[-1:]:
            await friend.taps_data(f"resign!:{record['id']}:0:0")

    async def cancel(self, friend):
        for record in self.random.sample(games := await self.games(), bool(games)):
            self.referee.voters.setdefault(record["id"], set()).add(friend.id)
            await friend.taps_data(f"cancel!:{record['id']}:0:", self.group)
            if "tournament" in record:
                await friend.taps_data(f"stop!:{record['tournament']}:0:", self.group)

    async def be_forgotten(self, friend):
        await friend.plays("/forgetme")
        self.referee.forget(friend.id)
        await friend.says("/start")

    async def forge(self, friend):
        chat = self.random.choice([self.group, friend.chat])
        games = [record["id"] for record in await self.games()][:3]
        action, game = self.random.choice(list(Action)), self.random.choice(["", *games])
        detail = self.random.choice([*DETAILS, str(friend.id)])
        for message in self.random.sample(seen := seen_by(chat, friend.id), bool(seen)):
            offered = {b.get("callback_data", "::").split(":")[0] for b in buttons_of(message)}
            if action not in offered:
                before, data = await self.stage.records(), f"{action}:{game}:0:{detail}"
                self.stage.calls.clear()
                await friend.forges(data, message)
                written = [
                    c for c in self.stage.calls if not c.method.startswith(("get", "answer"))
                ]
                assert (await self.stage.records(), written) == (before, []), data

    async def tap_anything(self, friend):
        for message in self.random.sample(seen := seen_by(self.group, friend.id), bool(seen)):
            buttons = [b for b in buttons_of(message) if "callback_data" in b]
            for button in self.random.sample(buttons, bool(buttons)):
                action, game, *_ = button["callback_data"].split(":")
                if action == Action.CANCEL_CONFIRMED:
                    self.referee.voters.setdefault(game, set()).add(friend.id)
                before = await self.group_games()
                await friend.presses(message, button)
                self.referee.openers |= dict.fromkeys(await self.group_games() - before, friend.id)

    async def follow_a_link(self, friend):
        before = await self.group_games()
        await friend.says("/newgame", self.group)
        self.referee.openers |= dict.fromkeys(await self.group_games() - before, friend.id)
        for game_id in await self.group_games():
            await self.outsider.says(f"/start join_{game_id}")
        await friend.says("/begin", self.group)

    async def hold_a_tournament(self, friend):
        await friend.says("/tournament", self.group)
        card = bot_messages(self.group)[-1]
        if join := find_button(card, "🙋"):
            await self.outsider.says(f"/start signup_{join['callback_data'].split(':')[1]}")
            for member in self.members:
                await member.presses(card, join)
            await friend.presses(card, find_button(card, "▶️"))

    async def seek(self, _):
        for friend in self.members[:2]:
            await friend.taps_data("seek::0:slow")
        await self.stage.wait(16)

    async def rename(self, friend):
        friend.person.name = self.random.choice(NAMES)
        await friend.says("/start")

    async def wait(self, _):
        await self.stage.wait(self.random.choice([MINUTE, HOUR, DAY / 4]))


class Referee:
    def __init__(self, stage):
        self.stage, self.openers, self.voters, self.entrants = stage, {}, {}, {}
        self.players, self.exits_seen, self.charged, self.judged = {}, set(), set(), set()
        self.exits, self.rated_today, self.games_rated = Counter(), Counter(), Counter()
        self.verdicts = Counter()

    def forget(self, user_id):
        for table in ("group", "bot-wide"):
            del self.games_rated[table, user_id]

    async def look(self):
        records = await self.stage.records()
        for record in records:
            self.players.setdefault(record["id"], ids_in(record))  # Before anyone is forgotten.
            if "tournament" in record:
                self.entrants.setdefault(record["tournament"], set()).update(ids_in(record))
        fresh = [record for record in records if record["id"] not in self.judged]
        await self.count_exits(fresh)
        self.judge([record for record in fresh if record["status"] != "running"])
        self.check_the_group(records)
        await self.check_tables()

    async def count_exits(self, records):
        """Of several that come at once, the bot may choose which are free, but not how many."""
        today, new = day_of(self.stage.clock.now()), {}
        for record in filter(self.is_of_a_rated_kind, records):
            for exit_ in {(record["id"], seat) for seat in early_leavers(record)} - self.exits_seen:
                new.setdefault(self.players[record["id"]][exit_[1]], set()).add(exit_)
        store = Transaction(self.stage.database, 0)
        for user, exits in new.items():
            charged = {
                (g, seat)
                for g, seat in exits
                if seat in (await store.get(Match, g)).scoring.charged
            }
            assert len(exits - charged) == min(len(exits), max(3 - self.exits[today, user], 0))
            self.exits[today, user] += len(exits)
            self.exits_seen |= exits
            self.charged |= charged

    def is_of_a_rated_kind(self, record):
        return min(self.players[record["id"]]) > 0

    def judge(self, ended):
        today = day_of(self.stage.clock.now())
        for record in sorted(ended, key=lambda record: not record["rated"]):
            self.judged.add(record["id"])
            ids, table = self.players[record["id"]], "group" if record["chat"] else "bot-wide"
            if record["status"] == "cancelled":
                self.judge_cancellation(record)
            free = {s for s in early_leavers(record) if (record["id"], s) not in self.charged}
            has_a_loser = record["status"] == "finished" or leavers(record) - free
            if not (has_a_loser and self.is_of_a_rated_kind(record)):
                continue
            seats = [seat for seat in range(len(ids)) if seat not in free]
            company = table, today, frozenset(ids[seat] for seat in seats)
            verdict = (
                "short" if len(seats) < 2 else "over" if self.rated_today[company] >= 5 else "rated"
            )
            self.verdicts[verdict] += 1
            assert record["rated"] is (verdict == "rated"), (verdict, record)
            if record["rated"]:
                self.rated_today[company] += 1
                self.games_rated.update((table, ids_in(record)[seat]) for seat in seats)

    def judge_cancellation(self, record):
        ids, admin = self.players[record["id"]], self.stage.friends[0].id
        voters = self.voters.get(record["id"], set())
        still_in = {ids[seat] for seat in range(len(ids)) if seat not in leavers(record)}
        stakes = self.entrants[record["tournament"]] if "tournament" in record else ids
        was_judged = admin in voters and admin not in stakes
        assert was_judged or {each for each in still_in if each > 0} <= voters, record

    def check_the_group(self, records):
        in_group = [record for record in records if record["chat"]]
        assert all(self.stage.friends[4].id not in ids_in(record) for record in in_group)
        opened = Counter(self.openers.get(r["id"]) for r in in_group if r["status"] == "running")
        assert all(count <= 5 for opener, count in opened.items() if opener)
        for message in bot_messages(self.stage.group)[-3:]:
            links = [link for link in linked_in(message) if any(link in name for name in NAMES)]
            assert links == [], text_of(message)

    async def check_tables(self):
        store = Transaction(self.stage.database, 0)
        board = GroupRatings(id=0, lane=self.stage.group.id).tables(all_time=True).players
        for friend in self.stage.friends:
            user = await store.get(User, friend.id) or User(id=0)
            for table, row in (
                ("group", await store.boards.row(board, friend.id)),
                ("bot-wide", RatedPlayer.of(user).standing),
            ):
                assert (row.games if row else 0) == self.games_rated[table, friend.id], table


def ids_in(record):
    return [player["id"] for player in record["players"]]


def moves_of(record, seat):
    return [move for move in record["moves"] if move["player"] == seat]


def leavers(record):
    """The seats that are out."""

    def is_out(seat):
        kinds = [move["kind"] for move in moves_of(record, seat)]
        has_missed_twice = kinds[-2:] == ["miss", "miss"]
        if record["status"] == "abandoned" and record["moves"][-1]["player"] == seat:
            return False
        return has_missed_twice or (
            kinds[-1:] in (["resign"], ["guess"]) and seat != record["winner"]
        )

    return set(filter(is_out, range(len(record["players"]))))


def early_leavers(record):
    kinds = {seat: {move["kind"] for move in moves_of(record, seat)} for seat in leavers(record)}
    return {seat for seat, made in kinds.items() if not made & {"ask", "guess"}}


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "2"))))
async def test_cheating_gains_nothing(redis_server, seed, caplog):
    stage = Stage(redis_server.url, seed)
    stage.clock.source = lambda: MONDAY_MORNING  # No timer falls due in the middle of a step.
    async with stage.running():
        cheats = Cheats(stage, seed)
        for friend in stage.friends:
            await friend.says("/start")
        await stage.friends[0].says("/start", stage.group)
        await cheats.open_a_game(stage.friends[0])
        for _ in range(STEPS):
            await cheats.step()
    assert [r.getMessage() for r in caplog.records if r.levelname == "ERROR"] == []
    assert cheats.referee.verdicts.keys() == {"rated", "short", "over"}, "no limit was reached"
    assert cheats.referee.charged
