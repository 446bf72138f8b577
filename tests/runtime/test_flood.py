import pytest

from tests.kit.faults import post, refused, with_limits
from tests.kit.friend import Friend
from tests.kit.reading import all_text, bot_messages, labels_of, last_text, text_of
from tests.kit.stage import until
from tgbot.playground.errors import too_many_requests
from tgbot.rules.clock import DAY
from tgbot.store.queues.queue import SHARDS


async def test_two_processes_share_the_limit_on_what_is_unasked(stage, redis_server):
    await with_limits(stage, processes=2)
    leases = [f"{stage.database.prefix}lease:{shard}" for shard in range(SHARDS)]
    await until(lambda: len(set(owners := redis_server.client.mget(leases))) == 2 and all(owners))
    crowd = [Friend(stage, 200 + n, "مهمان") for n in range(70)]
    await post(stage, crowd)
    await stage.settle()
    assert all(friend.sees == "news" for friend in crowd)
    assert refused(stage) == []


async def test_a_group_gets_twenty_messages_a_minute_and_delays_no_other_chat(stage, sara, group):
    await with_limits(stage)
    await post(stage, [group] * 24, lambda n: f"news {n}")
    for sent in (3, 6, 9, 12, 15, 18):
        await until(lambda sent=sent: len(bot_messages(group)) >= sent)
        stage.clock.jump(4)
    stage.world.write(sara.person, sara.chat, "/rules")
    await until(lambda: bot_messages(sara.chat) and len(bot_messages(group)) == 20)
    stage.clock.jump(61)
    await until(lambda: len(bot_messages(group)) >= 23)
    stage.clock.jump(4)
    await stage.settle()
    assert len(bot_messages(group)) == 24
    assert refused(stage) == []


@pytest.mark.usefixtures("every_move")
async def test_retry_after_holds_one_chat_and_its_backlog_is_merged(stage, group):
    await stage.game(2)
    await stage.game(2)
    before = len(bot_messages(group))
    faults = [too_many_requests(40)]
    stage.emulator.fault = lambda c: (
        faults.pop() if faults and c.parameters.get("chat_id") == group.id else None
    )

    for turn in range(3):
        for record in await stage.records():
            player = next(f for f in stage.friends if f.id == record["players"][turn % 2]["id"])
            data = f"ask!:{record['id']}:{turn}:{1 - turn % 2}.total.parity.0.n"
            query = player.sends_tap(player.latest, data)
            await query.answered.wait()

    async def only_the_groups_letters_wait():
        return await stage.waiting_in("outbox") == 6

    await until(only_the_groups_letters_wait)
    assert len(bot_messages(group)) == before

    stage.clock.jump(40)
    await stage.settle()
    arrived = bot_messages(group)[before:]
    assert [text_of(message).count("پرسید") for message in arrived] == [1, 5]
    assert last_text(group).count("👈 نوبت") == 2
    assert len(set(labels_of(arrived[-1]))) == 8
    assert len(refused(stage)) == 1


async def test_a_hammering_user_is_slowed_and_delays_nobody(stage, ali, maryam, group):
    await stage.lobby(1)
    await maryam.says("/start")
    await with_limits(stage)
    card, _ = ali.find("منم هستم", group)
    group.members[ali.id] = "administrator"
    hammering = [ali.sends_tap(card, "settings::0:") for _ in range(90)]
    await maryam.taps("منم هستم", group)
    assert "👤 مریم" in all_text(group)
    assert sum("یواش‌تر" in query.answer.get("text", "") for query in hammering) == 88
    assert all_text(group).count("تنظیمات گروه") == 1


async def test_one_member_cannot_use_up_a_groups_messages(stage, ali, group):
    await ali.says("/help", group)
    await with_limits(stage)
    for second in range(60):
        ali.sends_tap(bot_messages(group)[0], ("rules::0:", "help::0:")[second % 2])
        await stage.settle()
        stage.clock.jump(1.1)
    assert len(bot_messages(group)) < 20


async def test_a_reply_passes_a_backlog_that_timers_caused(stage, sara):
    hosts = [Friend(stage, 200 + n, "مهمان") for n in range(60)]
    for host in hosts:
        stage.world.write(host.person, host.chat, "/newgame")
    await stage.settle()
    await with_limits(stage)
    stage.calls.clear()
    stage.clock.jump(DAY + 2)
    await until(lambda: stage.world.updates.end_long_poll() or stage.sent("sendMessage"))
    await sara.says("/rules")
    chats = [call.parameters["chat_id"] for call in stage.sent("sendMessage")]
    assert (len(chats), chats.index(sara.id) < 30) == (61, True)
