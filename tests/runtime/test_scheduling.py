"""Who goes first, with flood control on."""

import asyncio

import pytest

from tests.kit.faults import WRITES, counted, fail, handled, hurry, post, refused, with_limits
from tests.kit.friend import Friend
from tests.kit.reading import all_text, bot_messages, fa, text_of
from tests.kit.stage import until
from tgbot.playground.errors import too_many_requests
from tgbot.playground.flood import FloodControl
from tgbot.rules.clock import HOUR
from tgbot.runtime import lanes
from tgbot.runtime.inbox.worker import MAX_WAITING_REPLIES
from tgbot.runtime.outbox import delivery
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.pacing.slots import SlotQueue, Ticket
from tgbot.runtime.pacing.slowdown import LASTS_SECONDS, Slowdown
from tgbot.store.database import Database
from tgbot.store.leases import LEASE_SECONDS, Leases
from tgbot.store.queues.queue import OUTBOX, Priority, shard_of
from tgbot.store.queues.sent import SenderCache


def guests(stage, count):
    return [Friend(stage, 200 + n, "مهمان") for n in range(count)]


def chats_written_to(stage):
    return [call.parameters["chat_id"] for call in stage.sent("sendMessage")]


async def order_served(tickets, meanwhile=lambda: None):
    served, slots = [], []

    async def next_slot():
        slots.append(len(served))
        await asyncio.sleep(0.001)

    async def wait(name):
        await line.wait(tickets[name])
        served.append(name)

    line = SlotQueue((Priority.NEWS, Priority.TIMER, Priority.BULK), next_slot)
    waiting = [asyncio.create_task(wait(name)) for name in tickets]
    await asyncio.sleep(0)
    meanwhile()
    await asyncio.gather(*waiting)
    return "".join(served), len(slots)


async def test_each_cause_is_served_in_order_and_they_take_turns():
    priorities = dict.fromkeys("abcd", Priority.TIMER) | dict.fromkeys("XY", Priority.NEWS)
    tickets = {
        name: Ticket(priority) for name, priority in (priorities | {"!": Priority.REPLY}).items()
    }
    assert await order_served(tickets) == ("!XaYbcd", 6)


@pytest.mark.parametrize(("priority", "slots"), [(Priority.NEWS, 4), (Priority.REPLY, 3)])
async def test_a_promoted_ticket_leaves_the_timers_behind(priority, slots):
    tickets = {name: Ticket(Priority.TIMER) for name in "abcd"}
    assert await order_served(tickets, lambda: tickets["d"].promote(priority)) == ("dabc", slots)


async def test_unasked_messages_go_in_order_for_one_call_each_and_replies_for_none(
    stage, monkeypatch
):
    await with_limits(stage)
    scripts, run = [], Database.run
    monkeypatch.setattr(
        Database,
        "run",
        lambda self, name, *words, **how: scripts.append(name) or run(self, name, *words, **how),
    )
    # Noted as they leave: on a busy machine, two connections can deliver them the other way round.
    sent_to, send = [], MessageClient.send
    monkeypatch.setattr(
        MessageClient,
        "send",
        lambda self, post, *more: sent_to.append(post.chat) or send(self, post, *more),
    )
    everyone = guests(stage, 300)
    readers = [guest for guest in everyone[:220] if shard_of(str(guest.id)) == 0]
    await post(stage, readers)
    for asker in everyone[220:]:
        stage.world.write(asker.person, asker.chat, "/rules")
    await stage.settle()
    ids = [reader.id for reader in readers]
    assert [chat for chat in sent_to if chat in ids] == ids
    assert (len(chats_written_to(stage)), refused(stage)) == (len(ids) + 80, [])
    assert (scripts.count("reserve"), scripts.count("pace")) == (len(ids), 0)


async def test_a_reply_takes_its_chats_waiting_message_along_to_the_front(stage):
    await with_limits(stage)
    crowd = guests(stage, 60)
    asker = max(crowd, key=lambda guest: (shard_of(str(guest.id)), guest.id))
    await post(stage, crowd, by_timer=True)
    await until(lambda: chats_written_to(stage))
    stage.world.write(asker.person, asker.chat, "/rules")
    await until(lambda: len(bot_messages(asker.chat)) == 2)
    assert (text_of(bot_messages(asker.chat)[0]), len(chats_written_to(stage)) < 40) == (
        "news",
        True,
    )


async def test_edits_keep_to_the_chats_limit_and_the_newest_replaces_those_that_wait(stage):
    first, _ = await stage.game(2)
    card = first.latest
    await with_limits(stage)
    stage.calls.clear()
    for step in ("", "1.middle...", "1.total...", "1.lowest...") * 4 + ("1.highest.greater..",):
        first.sends_tap(card, f"ask:{stage.game_id}:0:{step}")
    await handled(stage)
    await hurry(stage)
    assert (len(stage.sent("editMessageText")), refused(stage)) == (4, [])
    assert first.numbers


async def test_an_edit_that_met_a_429_is_replaced_too_even_past_another_message(stage):
    first, _ = await stage.game(2)
    card = first.latest
    fail(stage, WRITES, too_many_requests(40), times=2)
    first.sends_tap(card, f"ask:{stage.game_id}:0:")
    await handled(stage)
    stage.clock.jump(40)
    await until(lambda: len(refused(stage)) == 2)
    stage.world.write(first.person, first.chat, "/rules")
    first.sends_tap(card, f"ask:{stage.game_id}:0:1.middle...")
    await handled(stage)
    stage.calls.clear()
    stage.clock.jump(40)
    await stage.settle()
    assert [call.method for call in stage.sent(*WRITES)] == ["sendMessage", "editMessageText"]
    assert (counted(stage, "replaced"), "زوجه؟" in first.buttons) == (1, True)


async def test_a_chats_messages_go_before_the_removal_of_its_old_buttons(stage):
    first, _ = await stage.game(2)
    for _ in range(6):
        await first.says("۳ ۵ ۹")
    await with_limits(stage)
    stage.calls.clear()
    stage.clock.jump(6 * HOUR + 2)
    await until(lambda: stage.world.updates.end_long_poll() or stage.sent("editMessageReplyMarkup"))
    stage.world.write(first.person, first.chat, "/rules")
    await handled(stage)
    await hurry(stage)
    writes = [c.method for c in stage.sent(*WRITES) if c.parameters["chat_id"] == first.id]
    assert (writes.count("sendMessage"), writes[-3:]) == (2, ["editMessageReplyMarkup"] * 3)
    assert writes.count("editMessageReplyMarkup") == 7


async def test_a_limit_that_nobody_stated_is_found_from_its_429s(stage):
    await with_limits(stage, flood=FloodControl(everything=(10, 1)))
    await post(stage, guests(stage, 45))
    await stage.settle()
    assert len(chats_written_to(stage)) == 45
    assert 0 < len(refused(stage)) < 12


def test_one_chats_429s_or_a_few_among_thousands_slow_nobody():
    slowdown = Slowdown()
    for moment in range(50):
        slowdown.refused(1, moment / 10)
    assert not slowdown.is_on(5)
    for write in range(1000):
        slowdown.accepted(-1, 10 + write / 200)
        if write % 100 == 99:
            slowdown.refused(write, 10 + write / 200)
    assert not slowdown.is_on(15)


def test_nor_do_429s_on_a_quiet_bot_or_from_the_same_chats_again():
    slowdown = Slowdown()
    for second in range(20):
        for _ in range(15 if second > 6 else 0):
            slowdown.accepted(-1, second)
        for chat in range(4):
            slowdown.refused(chat, second)
    assert not slowdown.is_on(20)


def test_a_slowdown_begins_under_what_got_through_and_wears_off():
    slowdown = Slowdown()
    for _ in range(20):
        slowdown.accepted(-1, 0)
    for chat in range(3):
        slowdown.refused(chat, 0.5)
    rates = []
    for now in (0.5, 30, LASTS_SECONDS):
        assert slowdown.take(now) == 0
        rates.append(round(1 / slowdown.take(now)))
    assert (rates[0], rates[1] > 30, rates[2] > 300) == (16, True, True)
    assert not slowdown.is_on(LASTS_SECONDS + 1)


@pytest.mark.parametrize("commands", [["/rules"], ["/start"], ["سلام"], ["/newgame", "/leave"]])
async def test_a_chats_waiting_replies_are_bounded_and_the_refusal_names_the_limit(
    stage, sara, redis_server, commands
):
    await sara.says("/start")
    fail(stage, WRITES, too_many_requests(HOUR))
    for command in commands * 60:
        stage.world.write(sara.person, sara.chat, command)
    await handled(stage)
    assert MAX_WAITING_REPLIES <= await stage.waiting_in(OUTBOX) <= MAX_WAITING_REPLIES + 2
    stage.emulator.fault = lambda _: None
    stage.clock.jump(HOUR)
    await stage.settle()
    assert sara.has_seen.count(f"{fa(MAX_WAITING_REPLIES)} تا پیامم") == 1
    assert "راهنما" in await sara.says("/help")
    assert redis_server.client.keys("*waiting*") == []


async def test_so_are_those_of_taps_that_begin_and_drop_games(stage, sara):
    await sara.says("/start")
    fail(stage, WRITES, too_many_requests(HOUR))
    for data in ("lesson::0:", "skip:any:0:") * 30:
        sara.sends_tap(sara.latest, data)
    await handled(stage)
    assert MAX_WAITING_REPLIES <= await stage.waiting_in(OUTBOX) <= MAX_WAITING_REPLIES + 2
    stage.emulator.fault = lambda _: None
    await stage.wait(HOUR)


async def test_a_reply_does_not_wait_for_a_slot_behind_stalled_timers(stage, monkeypatch):
    monkeypatch.setattr(delivery, "TIMER_SENDS_AT_ONCE", 1)
    await stage.restart()
    stalled, asker = guests(stage, 2)
    held, send = asyncio.Event(), MessageClient.send

    async def stall(client, message, patience):
        if message.chat == stalled.id:
            reached.append(message)
            await held.wait()
        return await send(client, message, patience)

    reached = []
    monkeypatch.setattr(MessageClient, "send", stall)
    await post(stage, [stalled], by_timer=True)
    await until(lambda: reached)
    await post(stage, [asker], by_timer=True)
    stage.world.write(asker.person, asker.chat, "/rules")
    try:
        await until(lambda: len(bot_messages(asker.chat)) == 2)
    finally:
        held.set()
    assert "قوانین" in asker.sees


async def test_a_chat_with_its_fill_of_replies_still_moves_and_gets_its_news(stage):
    first, second = await stage.game(2)
    await first.drafts_question()
    card, confirm = first.find("✅")
    fail(stage, WRITES, too_many_requests(100), chat=first.id)
    for _ in range(30):
        stage.world.write(first.person, first.chat, "/rules")
    browse = first.sends_tap(card, f"ask:{stage.game_id}:0:")
    stage.world.tap(first.person, card, confirm["callback_data"])
    await until(lambda: "نوبت توئه" in second.sees and browse.answer)
    second.sends_tap(second.latest, f"ask!:{stage.game_id}:1:0.total.parity.0.n")
    await handled(stage)
    stage.emulator.fault = lambda _: None
    stage.clock.jump(100)
    await stage.settle()
    assert "تا پیامم" in browse.answer["text"]
    assert (len((await stage.record())["moves"]), "نوبت توئه" in first.sees) == (2, True)


async def test_a_long_backlog_holds_up_nobody_else_and_arrives_whole(stage, sara, ali, monkeypatch):
    monkeypatch.setattr(lanes, "MAX_IN_MEMORY", 100)
    fail(stage, WRITES, too_many_requests(100), chat=sara.id)
    await post(stage, [sara] * 450, str)
    neighbour = next(g for g in guests(stage, 40) if shard_of(str(g.id)) == shard_of(str(sara.id)))
    await post(stage, [neighbour], by_timer=True)
    stage.world.write(ali.person, ali.chat, "/rules")
    await until(lambda: bot_messages(neighbour.chat) and bot_messages(ali.chat))
    stage.emulator.fault = lambda _: None
    stage.clock.jump(100)
    await stage.settle()
    assert [text_of(message) for message in bot_messages(sara.chat)] == [*map(str, range(450))]


async def test_more_chats_than_fit_in_memory_hold_up_no_reply(stage, monkeypatch):
    monkeypatch.setattr(lanes, "MAX_STARTED", 20)
    crowd = guests(stage, 100)
    asker = max(crowd, key=lambda guest: (shard_of(str(guest.id)), guest.id))
    stage.emulator.fault = lambda call: (
        too_many_requests(100) if call.parameters.get("chat_id", asker.id) != asker.id else None
    )
    await post(stage, crowd, by_timer=True)
    await until(lambda: len(refused(stage)) == 20)
    stage.world.write(asker.person, asker.chat, "/rules")
    await until(lambda: "قوانین" in all_text(asker.chat))
    stage.emulator.fault = lambda _: None
    stage.clock.jump(100)
    await stage.settle()
    assert [all_text(guest.chat).count("news") for guest in crowd] == [1] * 100


async def test_bulk_goes_only_while_nothing_else_waits():
    priorities = {
        "a": Priority.BULK,
        "b": Priority.BULK,
        "c": Priority.TIMER,
        "d": Priority.TIMER,
        "e": Priority.NEWS,
    }
    assert await order_served(
        {name: Ticket(priority) for name, priority in priorities.items()}
    ) == (
        "ecdab",
        5,
    )


async def test_bulk_keeps_to_the_limit_and_behind_a_games_messages(stage, sara, ali, monkeypatch):
    monkeypatch.setattr(lanes, "MAX_STARTED", 40)
    await with_limits(stage)
    crowd = guests(stage, 60)
    await post(stage, crowd, in_bulk=True)
    await until(lambda: chats_written_to(stage))
    await post(stage, [sara], by_timer=True)
    await post(stage, [ali])
    await handled(stage)
    await hurry(stage)
    written_to = chats_written_to(stage)
    assert len(written_to) == 62
    assert max(written_to.index(sara.id), written_to.index(ali.id)) < 10
    assert refused(stage) == []


async def test_a_step_back_of_the_clock_stops_nothing_and_is_logged(stage, sara, ali, caplog):
    await with_limits(stage)
    await post(stage, [ali])
    for _ in range(3):
        await sara.says("/rules")
    stage.lose_time(-HOUR)
    await post(stage, [ali])
    assert "راهنما" in await sara.says("/help")
    assert len(bot_messages(ali.chat)) == 2
    assert caplog.text.count("The system clock went back") == 1


async def test_moments_are_reserved_evenly_and_afresh_after_a_step_back(stage, redis_server):
    reserve, client = SenderCache(stage.database).reserve, redis_server.client
    key = stage.database.prefix + "pace:unasked"
    assert await reserve(1.5) == 0
    first = int(client.get(key))
    assert 0 < await reserve(0.25) <= 1.5
    assert int(client.get(key)) == first + 250
    client.set(key, first + 1000 * HOUR)
    assert await reserve(0.25) == 0


async def test_the_lease_of_a_dead_process_does_not_outlast_a_step_back(redis_server):
    database = Database.at(redis_server.url, "test")
    redis_server.client.set("btc:test:lease:0", "dead", ex=HOUR)
    redis_server.client.zadd("btc:test:processes", {"dead": redis_server.client.time()[0] + HOUR})
    share, *_ = await Leases(database).renew()
    await database.close()
    assert (share, redis_server.client.ttl("btc:test:lease:0") <= LEASE_SECONDS) == (8, True)
