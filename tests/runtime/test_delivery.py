"""Messages and answers when something is in their way."""

import asyncio

import pytest

from tests.kit.reading import all_text, bot_messages, last_text
from tests.kit.stage import until
from tgbot.chat import context
from tgbot.playground.emulator import Unreachable
from tgbot.playground.errors import too_many_requests
from tgbot.rules.clock import HOUR
from tgbot.runtime.outbox import delivery
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.store.queues import queue
from tgbot.store.queues.queue import OUTBOX, Queue, stream_for


async def test_news_from_after_an_upgrade_waits_behind_news_from_before_it(stage, sara):
    old = stage.add_group(-5, "group")
    first, second = await stage.game(2, chat=old)
    faults = [too_many_requests(40)]
    stage.emulator.fault = lambda call: (
        faults.pop() if faults and call.parameters.get("chat_id") == old.id else None
    )
    stage.world.write(sara.person, old, "/rules")
    await until(lambda: not faults)

    new = stage.world.upgrade(old, -1005)
    stage.world.announce_upgrade(old, sara.person)
    await until(lambda: stage.database.command("EXISTS", f"{stage.database.prefix}group:{new.id}"))
    code = ".".join(map(str, second.code))
    first.sends_tap(first.latest, f"guess!:{stage.game_id}:0:1.{code}")
    await until(lambda: "برنده شد" in first.sees)

    async def only_the_groups_letters_wait():
        return await stage.waiting_in(OUTBOX) == 3 or bot_messages(new)

    await until(only_the_groups_letters_wait)
    assert {entry.lane for entry in (await Queue(stage.database, OUTBOX).backlog()).oldest} == {
        str(old.id)
    }
    stage.clock.jump(40)
    await stage.settle()
    assert "قوانین" in all_text(new)
    assert "برنده شد" in last_text(new)


async def test_a_reply_does_not_wait_behind_the_news_of_timers(stage, monkeypatch):
    monkeypatch.setattr(delivery, "TIMER_SENDS_AT_ONCE", 1)
    await stage.restart()
    await stage.game(2)
    held, send = asyncio.Event(), MessageClient.send

    async def slow_for_timers(client, message, patience):
        if "قوانین" not in message.text:
            await held.wait()
        return await send(client, message, patience)

    monkeypatch.setattr(MessageClient, "send", slow_for_timers)
    stage.clock.jump(6 * HOUR + 2)
    await until(lambda: stage.world.updates.end_long_poll() or stage.waiting_in(OUTBOX))
    bystander = stage.friends[3]
    stage.world.write(bystander.person, bystander.chat, "/rules")
    try:
        await until(lambda: bot_messages(bystander.chat))
    finally:
        held.set()
    assert "قوانین" in bystander.sees


async def test_a_tap_is_answered_even_if_the_first_try_fails(stage, sara):
    await sara.says("/start")
    faults = [Unreachable()]
    stage.emulator.fault = lambda call: (
        faults.pop() if faults and call.method == "answerCallbackQuery" else None
    )
    await sara.taps("🤖")
    assert (faults, len(stage.sent("answerCallbackQuery"))) == ([], 1)


async def test_an_edit_that_changes_nothing_brings_no_new_message(stage, sara, group):
    await stage.lobby(1)
    card, button = sara.find("⚙️", group)
    for _ in range(2):
        await sara.presses(card, button)
    assert len(bot_messages(group)) == 1


@pytest.mark.logs_errors
async def test_a_message_that_cannot_be_read_is_dropped_and_the_next_goes_out(stage, sara):
    stream = stage.database.prefix + stream_for(OUTBOX, str(sara.id))
    await stage.database.command("XADD", stream, "*", "lane", sara.id, "body", "{")
    assert "قوانین" in await sara.says("/rules")
    assert await stage.waiting_in(OUTBOX) == 0


async def test_a_step_that_lingers_does_not_hold_up_the_next(stage, monkeypatch):
    first, second = await stage.game(2)
    monkeypatch.setattr(queue, "LINGER_SECONDS", HOUR)
    held, reached, load = asyncio.Event(), [], context.UpdateContext.load

    async def slow_for_second(each, *keys):
        if each.sender_id == second.id:
            reached.append(each)
            await held.wait()
        await load(each, *keys)

    monkeypatch.setattr(context.UpdateContext, "load", slow_for_second)
    stage.world.write(second.person, second.chat, "/rules")
    await until(lambda: reached)
    try:
        for step, label in (("", "وسطی"), ("1.middle...", "زوجه؟")):
            first.sends_tap(first.latest, f"ask:{stage.game_id}:0:{step}")
            await until(lambda label=label: label in first.buttons)
            await until(lambda: stage.world.updates.is_awaited and stage.waiting_in("inbox"))
    finally:
        monkeypatch.undo()
        held.set()
    assert await first.says("/rules") == second.sees
