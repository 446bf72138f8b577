import asyncio

import pytest

from tgbot.play import people
from tgbot.runtime import retries
from tgbot.store.documents import User
from tgbot.store.transaction import Conflict, NeverRead, Transaction


@pytest.fixture
async def desk(stage):
    await stage.settle()
    return stage.bots[0][0].desk


async def add_a_letter(work):
    user = await work.user(1)
    user.name += "x"
    work.store.put(user)


async def test_two_hundred_rivals_all_get_their_change_in(desk):
    await asyncio.gather(*(desk.transact(add_a_letter) for _ in range(200)))
    assert len((await desk.new_work().user(1)).name) == 200


async def test_a_use_case_that_always_loses_gives_up(desk, monkeypatch):
    monkeypatch.setattr(retries, "LONGEST_CONFLICT_PAUSE", 0)

    async def always_overtaken(work):
        await add_a_letter(work)
        await desk.transact(add_a_letter)

    with pytest.raises(Conflict):
        await desk.transact(always_overtaken)
    assert len((await desk.new_work().user(1)).name) == retries.COMMIT_TRIES


async def test_a_blind_write_is_not_tried_again(desk):
    await desk.transact(add_a_letter)
    tries = []

    async def blind(work):
        tries.append(work.store.put(User(id=1)))

    with pytest.raises(NeverRead):
        await desk.transact(blind)
    assert len(tries) == 1


@pytest.mark.logs_errors
async def test_an_update_that_never_commits_ends_in_an_apology(stage, sara, monkeypatch):
    monkeypatch.setattr(retries, "LONGEST_CONFLICT_PAUSE", 0)
    real = people.greet

    async def overtaken(work, *arguments, **more):
        await add_a_letter(work)
        rival = type(work)(Transaction(stage.database, 0), None, "", 0)
        await add_a_letter(rival)
        await rival.store.commit()
        return await real(work, *arguments, **more)

    with monkeypatch.context() as patch:
        patch.setattr(people, "greet", overtaken)
        assert "ببخشید" in await sara.says("/rules")
    assert "قوانین" in await sara.says("/rules")
