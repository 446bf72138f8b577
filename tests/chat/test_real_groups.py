import pytest

from tests.kit.reading import all_text, bot_messages, fa, last_text
from tgbot.playground.world import ANONYMOUS_ADMIN, CHANNEL_SENDER, LINKED_CHANNEL
from tgbot.rules.clock import HOUR


@pytest.mark.parametrize("announced", ["before the error", "after the error", "never"])
async def test_an_upgrade_takes_games_lobby_settings_and_scores_along(stage, sara, ali, announced):
    old = stage.add_group(-5, "group")
    await sara.says("/settings", old)
    await sara.taps("از همه ۶ تا", old)
    first, second = await stage.game(2, chat=old)
    await first.guesses(second.code)
    first, second = await stage.game(2, chat=old)
    await stage.lobby(1, old)

    new = stage.world.upgrade(old, -1005)
    if announced == "before the error":
        stage.world.announce_upgrade(old, sara.person)
    await first.asks()
    if announced == "after the error":
        stage.world.announce_upgrade(old, sara.person)
    await second.asks()

    assert all_text(new).count("پرسید") == 2
    assert "🥇" in await sara.says("/top", new)
    assert "از هر عدد ۶ تا" in await sara.says("/settings", new)
    assert fa(*first.code) in await first.taps("کد من", old)
    await ali.taps("منم هستم", new)
    await ali.says("/begin", new)
    assert [r["chat"] for r in await stage.records() if r["status"] == "running"] == [-1005] * 2


async def test_each_forum_topic_has_its_own_lobby_and_messages(stage, sara, group):
    group.is_forum, group.topics = True, {7: True, 8: True}
    await stage.lobby(1, thread=8)
    first, _ = await stage.game(2, thread=7)
    await first.asks()
    assert [m["message_thread_id"] for m in bot_messages(group)] == [8, 7]


async def test_a_reply_chain_is_not_a_topic(stage, sara, group):
    stage.world.write(sara.person, group, "/rules", message_thread_id=3)
    await stage.settle()
    assert not any(call.error for call in stage.calls)
    assert "قوانین" in last_text(group)


async def test_a_deleted_topics_game_goes_on_in_the_main_chat(stage, group):
    group.topics = {7: True}
    first, _ = await stage.game(2, thread=7)
    group.topics.clear()
    await first.asks()
    assert "پرسید" in last_text(group)


@pytest.mark.parametrize("how", ["kicked", "restricted", "kicked unannounced", "topic closed"])
@pytest.mark.usefixtures("every_move")
async def test_a_game_shut_out_of_its_group_is_finished_in_private(stage, sara, group, how):
    group.topics = {7: True}
    first, second, third = await stage.game(3, thread=7)
    if how == "topic closed":
        group.topics[7] = False
    elif how == "kicked unannounced":
        group.members[stage.world.bot["id"]] = "kicked"
    else:
        stage.world.set_bot_status(group, sara.person, how)
    await stage.settle()
    await first.asks(second)
    assert third.has_seen.count("همین‌جا ادامه می‌دیم") == 1
    assert "پرسید" in third.sees
    await second.guesses(third.code, third)
    assert all("برنده شد" in player.sees for player in (first, second, third))


@pytest.mark.usefixtures("every_move")
async def test_a_game_returns_to_the_group_with_the_bot(stage, sara, group):
    first, _ = await stage.game(2)
    await stage.lobby(1)
    stage.world.set_bot_status(group, sara.person, "kicked")
    stage.world.set_bot_status(group, sara.person, "member")
    await stage.settle()
    await first.asks()
    assert "پرسید" in last_text(group)
    assert "میز جمع شد" in sara.has_seen
    assert "سر میز (۱" in await sara.says("/newgame", group)


@pytest.mark.parametrize("how", ["blocks", "blocks unannounced", "is deleted"])
async def test_the_group_is_told_once_of_a_player_who_cannot_be_reached(stage, group, how):
    first, second = await stage.game(2)
    if how == "blocks":
        stage.world.set_blocked(second.person, True)
    second.person.blocked_bot, second.person.deleted = how != "is deleted", how == "is deleted"
    await first.asks()
    await stage.wait(5 * HOUR)
    await stage.wait(HOUR + 2)
    await first.asks()
    assert all_text(group).count("نمی‌رسه") == 1
    assert [move["kind"] for move in (await stage.record())["moves"]] == ["ask", "miss", "ask"]


async def test_a_player_who_returns_gets_their_code_again(stage):
    first, _ = await stage.game(2)
    stage.world.set_blocked(first.person, True)
    await stage.settle()
    first.chat.messages.clear()
    stage.world.set_blocked(first.person, False)
    await stage.settle()
    assert fa(*first.code) in bot_messages(first.chat)[0]["caption"]
    assert "نوبت توئه" in first.sees


async def test_blocking_the_bot_gives_up_a_seat_in_a_lobby(stage, ali, group):
    await stage.lobby(2)
    stage.world.set_blocked(ali.person, True)
    await stage.settle()
    assert "(۱ از ۴)" in last_text(group)


@pytest.mark.parametrize("bot_status", ["member", "administrator"])
async def test_leaving_the_group_puts_a_player_out(stage, group, bot_status):
    group.members[stage.world.bot["id"]] = bot_status
    first, second, _ = await stage.game(3)
    stage.world.leave(first.person, group)
    await stage.settle()
    assert (await stage.record())["moves"] == [{"kind": "resign", "player": 0}]
    assert "نوبت توئه" in second.sees


async def test_a_new_name_is_used_from_the_next_move(stage, group):
    first, _ = await stage.game(2)
    first.person.name = "نام تازه"
    await first.asks()
    assert "نام تازه از" in last_text(group)


async def test_deleted_messages_are_sent_anew(stage, ali, group):
    await stage.lobby(1)
    await ali.says("/start")
    join = ali.find("منم هستم", group)
    group.messages.clear()
    await ali.presses(*join)
    await ali.taps("شروع بازی", group)
    first, _ = stage.seated_in(await stage.record())
    ask = first.find("❓")
    first.chat.messages.clear()
    await first.presses(*ask)
    assert "وسطی" in first.buttons


async def test_stand_in_senders_are_never_seated(stage, group):
    async def says(stand_in, text):
        stage.world.write_as_chat(stand_in, group, text)
        await stage.settle()

    await says(LINKED_CHANNEL, "/newgame")
    assert bot_messages(group) == []
    await says(ANONYMOUS_ADMIN, "/newgame")
    for stand_in in (ANONYMOUS_ADMIN, CHANNEL_SENDER):
        await says(stand_in, "/join")
        assert "ناشناس" in last_text(group)
    assert "(۰ از ۴)" in all_text(group)
    await says(CHANNEL_SENDER, "/cancel")
    assert "جمع شد" not in all_text(group)
    await says(ANONYMOUS_ADMIN, "/cancel")
    assert "جمع شد" in all_text(group)


async def test_an_edited_command_does_nothing(stage, sara, group):
    await sara.says("/rules", group)
    stage.world.updates.allowed.append("edited_message")
    stage.world.edit(group, 1, "/newgame")
    await stage.settle()
    assert len(bot_messages(group)) == 1


@pytest.mark.parametrize(
    ("status", "hidden", "seated"),
    [("left", False, False), ("kicked", False, False), ("member", True, True)],
)
async def test_a_forwarded_link_seats_no_known_outsider(stage, ali, group, status, hidden, seated):
    await stage.lobby(1)
    group.members[ali.id], group.hides_members = status, hidden
    await ali.taps("منم هستم", group)
    assert ("👤 Ali" in last_text(group)) is seated
    assert ("عضوش نیستی" in ali.sees) is not seated


async def test_a_command_in_a_topic_means_that_topics_game(stage, sara, group):
    group.is_forum, group.topics = True, {7: True, 8: True}
    await stage.game(2, thread=8)
    await stage.game(2, thread=7)
    assert fa(*stage.table) in await sara.says("/board", group, 7)
