"""Filling Redis with games, faster than playing them would."""

import time
from random import Random

from benchmarks.crowd import TOKEN, Crowd, Table
from tgbot.play.seating import new_id
from tgbot.rules import daily
from tgbot.rules.clock import QuietHours
from tgbot.rules.deal import deal
from tgbot.rules.lobby import Options
from tgbot.rules.modes import Mode
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.player import SAFE, Player
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.store import indexes
from tgbot.store.database import Database
from tgbot.store.documents import Group, Match, User, Venue
from tgbot.store.notation import write_move
from tgbot.store.transaction import Transaction

MOVES_MADE = 8
BATCH = 200
FULL_NAMES = ("سارا محمدی", "علی", "مریم رضایی", "Reza Karimi", "نگار", "امیرحسین کاظمی")


async def populate(
    crowd: Crowd, redis_url: str, games: int, deadline: float, *, with_chats: bool
) -> list[Table]:
    """Half-played games, each with a group and two players of its own."""
    tables = []
    database, random = Database.at(redis_url, TOKEN.partition(":")[0]), Random(1)
    deals = [deal(Options().rules, 2, random) for _ in range(min(games, 200))]
    for start in range(0, games, BATCH):
        store = Transaction(database, 0)
        await store.prefetch([])
        for _ in range(min(BATCH, games - start)):
            table = crowd.gather()
            match = Match(
                id=new_id(),
                mascot="penguin",
                venue=Venue(table.group.id, None, table.group.title),
                players=tuple(Player(person.id, person.name) for person in table.people),
                options=Options(),
                deal=random.choice(deals),
                moves=[write_move(_question(turn, random)) for turn in range(MOVES_MADE)],
                quiet=QuietHours(0, 0),  # Or the deadlines would depend on the time of day.
                deadline=int(deadline),
                lost=store.lost,
            )
            listed = {match.id: match.mascot}
            store.put(match)
            store.put(Group(id=table.group.id, games=listed))
            store.schedule(match.id, deadline)
            for person in table.people:
                person.started = True
                store.put(User(id=person.id, name=person.name, reachable=True, games=listed))
            if with_chats:
                table.game_id = match.id
                tables.append(table)
            else:
                crowd.disperse(table)
        await store.commit()
    await database.close()
    return tables


async def populate_finished(database: Database, games: int, always: Player | None = None) -> None:
    """Duels of 16 moves in groups, with ids and names as long as real ones. No profiles."""
    random = Random(1)
    deals = [deal(Options().rules, 2, random) for _ in range(50)]
    scripts = [
        [
            *map(write_move, (_question(turn, random) for turn in range(15))),
            write_move(Guess(1, 0, cards.codes[0])),
        ]
        for cards in deals
    ]
    for start in range(0, games, BATCH):
        store = Transaction(database, time.time())
        for number in range(start, min(start + BATCH, games)):
            one, other = (
                Player(random.randrange(10**9, 8 * 10**9), n) for n in random.sample(FULL_NAMES, 2)
            )
            match = Match(
                id=new_id(),
                mascot="butterfly",
                venue=Venue(-(10**12) - random.randrange(10**9), None, "دورهمی بچه‌های دانشگاه"),
                players=(always or one, other),
                options=Options(answers_by_size=True),
                deal=deals[number % len(deals)],
                moves=scripts[number % len(deals)],
                deadline=int(time.time()),
                duels_won=(12, 7),
                rematch=new_id(),
                rematch_offers=1,
            )
            store.put(match)
        await store.commit()


async def populate_solvers(database: Database, count: int) -> None:
    """People who have solved today's code, each with a profile and a stored try."""
    day, random = daily.day_of(time.time()), Random(1)
    puzzle = daily.deal_for("any", day, daily.table_for("any", day), 1)
    question, guess = _question(0, random), Guess(0, 1, puzzle.codes[1])
    for start in range(0, count, BATCH):
        store = Transaction(database, time.time())
        for user_id in range(10**9 + start, 10**9 + min(start + BATCH, count)):
            asked = random.randrange(5, 15)
            match = Match(
                id=new_id(),
                mascot="penguin",
                venue=None,
                players=(Player(user_id, "سارا"), SAFE),
                options=Options(),
                deal=puzzle,
                mode=Mode.DAILY,
                day=day,
                moves=list(map(write_move, [*[question] * asked, guess])),
            )
            store.put(match)
            store.put(User(id=user_id, name="سارا", daily_day=day, daily_try=match.id))
            store.count(indexes.solvers(day), daily.points_after(asked, match.par))
        await store.commit()


def _question(turn: int, random: Random) -> Ask:
    subject, relation = random.choice(list(Subject)), random.choice(list(Relation))
    return Ask(turn % 2, 1 - turn % 2, Question(subject, relation, Reference((3, 1), (0,))))
