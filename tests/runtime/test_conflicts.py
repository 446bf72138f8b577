import asyncio

import pytest

from tgbot.chat import users
from tgbot.chat.profiles import User
from tgbot.runtime import retries
from tgbot.store.transaction import Conflict, NeverRead, Transaction


@pytest.fixture
async def app(stage):
    await stage.settle()
    return stage.bots[0][0].app


async def add_a_letter(work):
    user = await work.user(1)
    user.name += "x"
    work.store.put(user)


async def test_two_hundred_rivals_all_get_their_change_in(app):
    await asyncio.gather(*(app.transact(add_a_letter) for _ in range(200)))
    assert len((await app.new_work().user(1)).name) == 200


async def test_a_use_case_that_always_loses_gives_up(app, monkeypatch):
    monkeypatch.setattr(retries, "LONGEST_CONFLICT_PAUSE", 0)

    async def always_overtaken(work):
        await add_a_letter(work)
        await app.transact(add_a_letter)

    with pytest.raises(Conflict):
        await app.transact(always_overtaken)
    assert len((await app.new_work().user(1)).name) == retries.COMMIT_TRIES


async def test_a_blind_write_is_not_tried_again(app):
    await app.transact(add_a_letter)
    tries = []

    async def blind(work):
        tries.append(work.store.put(User(id=1)))

    with pytest.raises(NeverRead):
        await app.transact(blind)
    assert len(tries) == 1


@pytest.mark.logs_errors
async def test_an_update_that_never_commits_ends_in_an_apology(stage, sara, monkeypatch):
    monkeypatch.setattr(retries, "LONGEST_CONFLICT_PAUSE", 0)
    real = users.update_profile

    async def overtaken(work, *arguments, **more):
        await add_a_letter(work)
        rival = type(work)(Transaction(stage.database, 0), None, "", 0)
        await add_a_letter(rival)
        await rival.store.commit()
        return await real(work, *arguments, **more)

    with monkeypatch.context() as patch:
        patch.setattr(users, "update_profile", overtaken)
        assert "ببخشید" in await sara.says("/rules")
    assert "قوانین" in await sara.says("/rules")
