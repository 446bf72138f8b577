"""Slow games simulated through the real use cases: `make slow`. Exits 1 on a missed target.

Each player looks in at random, every two hours on average, and plays as the medium computer does.
"""

import argparse
import asyncio
import statistics
import sys
from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import permutations
from random import Random

from tests.kit.club import Club
from tgbot.deduction.computer import medium
from tgbot.deduction.plans import open_branches
from tgbot.features.settings import service as settings
from tgbot.games.announcements.audience import audience_of
from tgbot.games.documents.match import Match
from tgbot.games.service.deadlines import handle_deadline
from tgbot.games.service.moves import submit_move
from tgbot.games.service.plans import save_plan
from tgbot.rules.clock import DAY, HOUR, QuietHours
from tgbot.rules.game import Status
from tgbot.rules.moves import Ask, Miss
from tgbot.rules.plans import Slot, view_in
from tgbot.rules.view import view_of
from tgbot.store.database import Database

LOOKS_APART = 2 * HOUR
MOST_OF_THE_TIME = 0.5
ZONES = ("Asia/Tehran", "Europe/Berlin", "America/Toronto")
CHANGES_OF_TIME = ("2026-03-08", "2026-03-29", "2026-10-25", "2026-11-01")
"""When Toronto's or Berlin's summer time begins or ends."""


class Table:
    """One game in a group that keeps Tehran's hours. A player with a zone sleeps there."""

    def __init__(self, database: Database, seed: str, *, plans: bool) -> None:
        self._club, self._random, self._plans = Club(database), Random(seed), plans
        self._work = self._club.work
        self._work.random.seed(seed)
        self._nights: dict[int, QuietHours] = {}
        self.counts = Counter[str]()

    async def play(self, zones: list[str | None], turn_seconds: int, start: float) -> float:
        """Returns the hours from the deal to the end."""
        work, users = self._work, range(1, len(zones) + 1)
        work.store.now = start
        admin = await self._club.member(1, admin=True)
        await settings.set_default(work, admin, "clock", str(turn_seconds))
        if not any(zones):
            await settings.set_quiet_hours(work, admin, 0, 0)
        for user, zone in zip(users, zones, strict=True):
            self._nights[user] = QuietHours(zone=zone) if zone else QuietHours(0, 0)
            if zone:
                await settings.set_zone(work, await self._club.member(user, chat=0), zone)
        match = await self._club.game(*users)
        looks = {user: self._next_look(user) for user in users}
        while match.game.status is Status.RUNNING:
            user, due = min(looks, key=looks.__getitem__), match.reminder or match.deadline
            work.store.now, moves = min(looks[user], due), len(match.moves)
            if due <= looks[user]:
                await handle_deadline(work, match.id, due)
            else:
                await self._look_in(match, user)
                looks[user] = self._next_look(user)
            await self._count(match, moves)
        return (work.now - start) / HOUR

    def _next_look(self, user: int) -> float:
        return self._nights[user].after(self._work.now, self._random.expovariate(1 / LOOKS_APART))

    async def _look_in(self, match: Match, user: int) -> None:
        seat = match.seat_of(user)
        while match.game.status is Status.RUNNING and match.game.turn == seat:
            move = medium(view_of(match.game, seat), self._random)
            await submit_move(self._work, match.id, user, move, match.game.turn_number)
        if self._plans and seat is not None and match.may_plan(user):
            self._plan(match, user, seat, Slot.NEXT)
            plan, view = match.planning.of_seat(seat), view_of(match.game, seat)
            for slot in open_branches(view, plan, notepad=True) if plan else ():
                self._plan(match, user, seat, slot)

    def _plan(self, match: Match, user: int, seat: int, slot: Slot) -> None:
        view = view_in(slot, view_of(match.game, seat), match.planning.of_seat(seat))
        move = medium(replace(view, turn=seat), self._random)
        if slot is Slot.NEXT or isinstance(move, Ask):
            save_plan(self._work, match, user, move, slot, None)

    async def _count(self, match: Match, earlier_moves: int) -> None:
        def is_asleep(user: int) -> bool:
            return self._nights[user].covers(self._work.now)

        for move, _ in match.game.history[earlier_moves:]:
            self.counts["turns"] += 1
            self.counts["missed"] += isinstance(move, Miss)
            user = match.players[move.player].id
            self.counts["missed at night"] += isinstance(move, Miss) and is_asleep(user)
        for reader in (await audience_of(self._work, match)).players:
            self.counts["audible at night"] += is_asleep(reader.chat) and not reader.silent


async def median_hours(database: Database, players: int, games: int, *, plans: bool) -> float:
    """With a day's clock and no nights, so that only waking hours are counted."""
    tables = (Table(database, f"{players}/{n}", plans=plans) for n in range(games))
    return statistics.median([await each.play([None] * players, DAY, 0) for each in tables])


async def nights(database: Database, games: int) -> Counter[str]:
    """Games without plans between the three cities, begun in the two days before a change."""
    counts, random = Counter[str](), Random(1)
    line_ups = [*permutations(ZONES, 2), ZONES]
    for number in range(games):
        change = datetime.fromisoformat(f"{random.choice(CHANGES_OF_TIME)}T06:00Z").timestamp()
        table = Table(database, f"nights/{number}", plans=False)
        zones, start = [*line_ups[number % len(line_ups)]], change - random.uniform(0, 2 * DAY)
        hours = await table.play(zones, random.choice([HOUR, 6 * HOUR, 6 * HOUR]), start)
        counts.update(table.counts, games=1, across=start + hours * HOUR > change)
    return counts


async def main(games: int) -> int:
    database, missed = Database.in_memory("slow"), False
    for players in (2, 3, 4):
        before, after = [
            await median_hours(database, players, games, plans=p) for p in (False, True)
        ]
        missed |= after > MOST_OF_THE_TIME * before
        print(f"{players} players: {before:.1f} hours without plans, {after:.1f} with", flush=True)
    print(dict(counts := await nights(database, games)))
    return int(missed or bool(counts["missed at night"] or counts["audible at night"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    sys.exit(asyncio.run(main(parser.parse_args().games)))
