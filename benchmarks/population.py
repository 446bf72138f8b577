"""Filling Redis with games, faster than playing them would."""

import time
from collections.abc import Sequence
from random import Random

from benchmarks.crowd import TOKEN, Crowd, Table
from tgbot.chat.profiles import Group, User, Venue
from tgbot.features.daily import rules as daily_rules
from tgbot.features.daily.documents import (
    DailyCards,
    DailyMatch,
    DailyPlayer,
    day_table,
    month_table,
    solvers,
)
from tgbot.features.lobbies.documents import Rematch
from tgbot.features.ratings.documents import GroupRatings
from tgbot.features.ratings.rules import Predictor
from tgbot.features.riddles.documents import solvers_of
from tgbot.features.riddles.rules.progress import Solver
from tgbot.games.documents.match import GroupMatch
from tgbot.games.documents.notation import write_move
from tgbot.games.service.limits import new_id
from tgbot.rules.clock import QuietHours, day_of
from tgbot.rules.deal import deal
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.options import Options
from tgbot.rules.player import CODE_HOLDER, Player
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.rules.rating import Standing
from tgbot.store.database import Database
from tgbot.store.transaction import Transaction
from tgbot.util.months import solar_month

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
            match = GroupMatch(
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
            match = GroupMatch(
                id=new_id(),
                mascot="butterfly",
                venue=Venue(-(10**12) - random.randrange(10**9), None, "دورهمی بچه‌های دانشگاه"),
                players=(always or one, other),
                options=Options(answers_by_size=True),
                deal=deals[number % len(deals)],
                moves=scripts[number % len(deals)],
                deadline=int(time.time()),
            )
            match.scoring.duels_won = 12, 7
            Rematch.of(match).lobby, Rematch.of(match).offers = new_id(), 1
            store.put(match)
        await store.commit()


async def populate_solvers(database: Database, count: int) -> None:
    """People who have solved today's code, each with a profile and a stored try."""
    day, random = day_of(time.time()), Random(1)
    puzzle = daily_rules.deal_for("any", day, daily_rules.table_for("any", day), 1)
    question, guess = _question(0, random), Guess(0, 1, puzzle.codes[1])
    for start in range(0, count, BATCH):
        store = Transaction(database, time.time())
        for user_id in range(10**9 + start, 10**9 + min(start + BATCH, count)):
            asked = random.randrange(5, 15)
            match = DailyMatch(
                id=new_id(),
                mascot="penguin",
                venue=None,
                players=(Player(user_id, "سارا"), CODE_HOLDER),
                options=Options(),
                deal=puzzle,
                day=day,
                moves=list(map(write_move, [*[question] * asked, guess])),
            )
            store.put(match)
            store.put(user := User(id=user_id, name="سارا"))
            DailyPlayer.of(user).day, DailyPlayer.of(user).latest_try = day, match.id
            points = daily_rules.points_after(asked, match.par)
            store.count(solvers(day), daily_rules.rank_number(points, random.randrange(60, 101)))
        await store.commit()


def _question(turn: int, random: Random) -> Ask:
    subject, relation = random.choice(list(Subject)), random.choice(list(Relation))
    return Ask(turn % 2, 1 - turn % 2, Question(subject, relation, Reference((3, 1), (0,))))


async def populate_tables(database: Database, group_id: int, user_ids: Sequence[int]) -> None:
    """Give these users a row in each of a group's tables: ratings, daily code and riddles."""
    group, now, random = Group(id=group_id), time.time(), Random(1)
    store, today, month = Transaction(database, now), day_of(now), solar_month(day_of(now))
    names = {user_id: random.choice(FULL_NAMES) for user_id in user_ids}
    standings = {
        user_id: Standing(name, random.gauss(25, 5), random.uniform(2, 8), 12, 5)
        for user_id, name in names.items()
    }
    scores = {
        user_id: daily_rules.Score(name, random.randrange(1, 13), 1, random.randrange(60, 101))
        for user_id, name in names.items()
    }
    solved = {user_id: Solver(name, random.randrange(1, 9)) for user_id, name in names.items()}
    guesses = {user_id: Predictor(name, user_id % 5, 9) for user_id, name in names.items()}
    ratings = GroupRatings(id=group_id, lane=group_id, month=month)
    for tables in ratings.both_periods:
        store.boards.put(tables.players, standings)
        store.boards.put(tables.predictors, guesses)
    for table in (day_table(group, today), month_table(group, month)):
        store.boards.put(table, scores)
    store.boards.put(solvers_of(group, now), solved)
    store.put(ratings)
    store.put(DailyCards(id=group_id, shown=[today]))
    await store.commit()
