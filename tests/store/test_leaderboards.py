from dataclasses import dataclass
from random import Random

import pytest

from tgbot.store.leaderboards import Leaderboard
from tgbot.store.transaction import Conflict, Transaction


@dataclass(frozen=True)
class Row:
    name: str
    points: int


BOARD = Leaderboard("test", -1, "now", Row, lambda row: row.points, 100)


async def stored(database, rows):
    store = Transaction(database, 0)
    store.boards.put(BOARD, rows)
    await store.commit()
    return store


async def test_reads_agree_with_a_plain_table_before_and_after_each_commit(database):
    random, table, store = Random(1), {}, Transaction(database, 0)
    for step in range(150):
        user, choice = random.randrange(5, 15), random.random()
        if choice < 0.5:
            table[user] = Row(f"user {user}", random.randrange(4))
            store.boards.put(BOARD, {user: table[user]})
        elif choice < 0.65:
            table.pop(user, None)
            store.boards.remove(BOARD.name, user)
        elif choice < 0.8:
            table |= {user: Row(f"name {step}", table[user].points)} if user in table else {}
            await store.boards.rename([BOARD], user, f"name {step}")
        else:
            await store.commit()
        best = sorted(table, key=lambda each: (-table[each].points, str(each)))
        assert await store.boards.top(BOARD, 3) == ([table[each] for each in best[:3]], len(table))
        assert await store.boards.count(BOARD, 1) == sum(r.points > 1 for r in table.values())


async def test_more_rows_than_lua_can_pass_at_once_are_stored(database):
    store = await stored(database, {user: Row("", user) for user in range(1, 5001)})
    assert await store.boards.top(BOARD, 1) == ([Row("", 5000)], 5000)


async def test_two_changes_to_one_row_conflict_and_changes_to_two_do_not(database):
    stores = [Transaction(database, 0) for _ in range(3)]
    for store, user in zip(stores, (1, 2, 1), strict=True):
        await store.boards.row(BOARD, user)
        store.boards.put(BOARD, {user: Row("", 1)})
    assert [await stores[0].commit(), await stores[1].commit()] == [True, True]
    with pytest.raises(Conflict):
        await stores[2].commit()


async def test_a_damaged_row_is_kept_aside_when_it_is_replaced(database):
    store = await stored(database, {1: Row("a", 1), 2: Row("b", 2)})
    await database.command("HSET", f"{database.prefix}rows:{BOARD.name}", 2, "{")
    assert (await store.boards.top(BOARD, 5)).rows == [Row("a", 1)]
    assert await store.boards.row(BOARD, 2) is None
    store.boards.put(BOARD, {2: Row("b", 0)})
    await store.commit()
    assert await database.strings(f"damaged:rows:{BOARD.name}:2", "damage") == [b"{", b"1"]


async def test_a_repair_ranks_every_readable_row_and_no_other(database):
    store = await stored(database, {user: Row("", user) for user in (1, 2, 3, 4)})
    await database.command("ZREM", f"{database.prefix}ranks:{BOARD.name}", 1)
    await database.command("HDEL", f"{database.prefix}rows:{BOARD.name}", 2)
    await database.command("HSET", f"{database.prefix}rows:{BOARD.name}", 3, "{")
    users, troubles = await store.boards.repair(BOARD)
    assert (sorted(users), len(troubles)) == ([1, 4], 3)
    await store.commit()
    assert await store.boards.top(BOARD, 5) == ([Row("", 4), Row("", 1)], 2)
    assert (await store.boards.repair(BOARD))[1] == []
