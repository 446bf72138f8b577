"""Filling Redis with running games, faster than playing them would."""

from random import Random

from benchmarks.crowd import TOKEN, Crowd, Table
from tgbot.play.seating import new_id
from tgbot.rules.clock import QuietHours
from tgbot.rules.deal import deal
from tgbot.rules.lobby import Options
from tgbot.rules.moves import Ask
from tgbot.rules.player import Player
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.store.database import Database
from tgbot.store.documents import Group, Match, User, Venue
from tgbot.store.notation import write_move
from tgbot.store.transaction import Transaction

MOVES_MADE = 8
BATCH = 200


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


def _question(turn: int, random: Random) -> Ask:
    subject, relation = random.choice(list(Subject)), random.choice(list(Relation))
    return Ask(turn % 2, 1 - turn % 2, Question(subject, relation, Reference((3, 1), (0,))))
