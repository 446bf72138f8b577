import pytest

from tests.kit.friend import Friend
from tests.kit.reading import all_text, bot_messages, fa, labels_of, last_text, text_of
from tests.kit.stage import WHISPER, until
from tgbot.rules.clock import DAY, HOUR


async def test_adding_the_bot_brings_one_welcome_with_a_new_game_button(stage, sara):
    group = stage.world.add_group(-1002, "تازه", [sara.person])
    stage.world.set_bot_status(group, sara.person, "member")
    await sara.says("/start@BreakTheCodeBot play", group)
    (welcome,) = bot_messages(group)
    assert "🎲 بازی جدید" in labels_of(welcome)


async def test_menus_and_descriptions_are_set_at_start_up(stage):
    state = stage.world.state
    await until(lambda: state.short_description)
    assert "بریک د کد" in state.description
    assert {"command": "newgame", "description": "بازی جدید"} in state.commands["all_group_chats"]
    assert "guess" in [entry["command"] for entry in state.commands["all_private_chats"]]


async def test_the_card_updates_in_place_as_people_come_and_go(stage, ali, group):
    await stage.lobby(3)
    await ali.taps("من نیستم", group)
    (card,) = bot_messages(group)
    assert "سر میز (۲ از ۴):\n👤 سارا\n👤 مریم" in text_of(card)


async def test_a_stranger_is_seated_only_on_arriving_by_the_link(stage, sara, group):
    await sara.says("/newgame", group)
    card, invitation = bot_messages(group)
    assert "(۰ از ۴)" in text_of(card)
    await sara.presses(*sara.find("منم هستم", group))
    assert "خصوصی" in text_of(invitation)
    assert "👤 سارا" in text_of(bot_messages(group)[0])
    assert "نشستی سر میز" in sara.sees


async def test_only_a_seated_player_can_begin_and_only_with_two(stage, sara, ali, maryam, group):
    await stage.lobby(1)
    assert "حداقل دو نفر" in await sara.says("/begin", group)
    await ali.taps("منم هستم", group)
    assert "اول باید بشینی" in await maryam.taps("شروع بازی", group)
    await ali.says("/begin", group)
    assert (await stage.record())["status"] == "running"


@pytest.mark.usefixtures("every_move")
async def test_a_full_lobby_begins_by_itself(stage, group):
    await stage.lobby(4)
    record = await stage.record()
    assert (len(record["players"]), len(record["table"])) == (4, 6)
    assert "بازی شروع شد" in text_of(bot_messages(group)[0])
    assert labels_of(bot_messages(group)[0]) == ["🙋 منم هستم، میز بعدی"]


async def test_house_rules_and_the_clock_reach_the_game(stage, group):
    await stage.game(2, "از همه ۶ تا", "هر عددی", *WHISPER, "۲۴ ساعت")
    rules = {"deck": "even", "questions": "free", "answers": "whisper"}
    assert (await stage.record())["rules"] == rules
    assert "مهلت هر نوبت: ۲۴ ساعت" in text_of(bot_messages(group)[0])


@pytest.mark.parametrize("label", ["از همه ۶ تا", "🤖 آسون", "منم هستم"])
async def test_a_doubled_tap_changes_no_more_than_one(stage, sara, group, label):
    await stage.lobby(1)
    await sara.taps("🤖 ربات" if "🤖" in label else "⚙️", group)
    button = sara.find(label, group)
    await sara.presses(*button)
    after_one = last_text(group)
    await sara.presses(*button)
    assert last_text(group) == after_one


async def test_a_second_newgame_names_the_limit_and_brings_a_deleted_card_back(stage, ali, group):
    await stage.lobby(1)
    group.messages.clear()
    await ali.says("/newgame", group)
    assert "فقط یکی" in all_text(group)
    await ali.taps("منم هستم", group)
    assert "👤 سارا\n👤 Ali" in last_text(group)


async def test_a_lobby_is_cancelled_by_its_creator_or_an_admin(stage, sara, ali, maryam, group):
    await ali.says("/start")
    await ali.says("/newgame", group)
    assert "سر این میز نیستی" in await maryam.taps("⚙️", group)
    await ali.taps("⚙️", group)
    assert "کسی که بازش کرده" in await maryam.taps("✖️ جمع کردن میز", group)
    await ali.says("/cancel", group)
    assert "جمع شد" in last_text(group)
    await ali.says("/newgame", group)
    await sara.taps("✖️ جمع کردن میز", group)
    await sara.taps("✅", group)
    assert "این میز جمع شد" in last_text(group)
    assert (all_text(group).count("جمع شد"), "سر میز" in all_text(group)) == (1, False)


async def test_a_lobby_closes_after_a_day(stage, sara, group):
    await stage.lobby(2)
    begin = sara.find("شروع بازی", group)
    await stage.wait(DAY - HOUR)
    assert "سر میز" in last_text(group)
    await stage.wait(HOUR + 2)
    assert "۲۴ ساعت گذشت" in last_text(group)
    assert "دیگه باز نیست" in await sara.presses(*begin)


async def test_when_the_last_person_leaves_the_lobby_closes(stage, sara, group):
    await stage.lobby(1)
    await sara.seats_computer("آسون", group)
    assert "همه رفتن" in (await sara.says("/leave", group))


@pytest.mark.parametrize("by_link", [False, True])
async def test_ten_who_join_at_once_fill_one_table_after_another(stage, sara, group, by_link):
    await stage.lobby(1)
    crowd = [Friend(stage, 200 + n, f"نفر {fa(n)}") for n in range(10)]
    for friend in crowd:
        group.members[friend.id] = "member"
        await friend.says("/start")
    card, join = sara.find("منم هستم", group)
    link = "https://t.me/BreakTheCodeBot?start=join_" + join["callback_data"].split(":")[1]
    for friend in crowd:
        if by_link:
            stage.world.open_link(friend.person, link)
        else:
            stage.world.tap(friend.person, card, join["callback_data"])
    await stage.settle()
    seated = {player["id"] for record in await stage.records() for player in record["players"]}
    assert (len(seated), all_text(group).count("👤"), all_text(group).count("سر میز (")) == (
        8,
        3,
        1,
    )
    assert {friend.id for friend in crowd if "کد تو" in friend.has_seen} == seated - {sara.id}


async def test_a_group_and_a_player_have_at_most_twenty_games(stage, sara, group):
    await sara.says("/start")
    for opener in stage.friends[:4] * 5:
        await opener.says("/start")
        await opener.says("/newgame", group)
        await (sara.seats_computer("آسون", group) if opener is sara else sara.taps("🙋", group))
        await sara.taps("شروع بازی", group)
    titles = {text_of(m).splitlines()[0] for m in bot_messages(group)}
    assert len(titles) == 20
    assert "هر گروه حداکثر ۲۰" in await stage.friends[4].says("/newgame", group)
    assert "هر نفر حداکثر ۲۰" in await sara.says("/newgame", stage.add_group(-1002))
    assert "۲۰ بازی در جریان" in await sara.says("/games")
    assert sum("·" in label for label in sara.buttons) == 20


async def test_friends_play_by_invitation_without_a_group(stage, sara, ali):
    invitation = await sara.says("/newgame")
    link = next(word for word in invitation.split() if word.startswith("https://"))
    await ali.presses({}, {"url": link})
    assert "👤 سارا\n👤 Ali" in sara.sees
    await ali.taps("شروع بازی")
    first, second = stage.seated_in(await stage.record())
    await first.asks()
    assert f"{first.person.name} ازت پرسید" in second.sees
    await second.guesses(first.code)
    assert (await stage.record())["chat"] is None
    assert all(f"{second.person.name} برنده شد" in friend.sees for friend in (first, second))
    await first.taps("یه دست دیگه")
    assert "منتظر" in second.sees
    await second.taps("منم هستم")
    assert "نوبت توئه" in second.sees


async def test_a_rematch_takes_one_tap_each_and_moves_the_start_on(stage, group):
    first, second, third = await stage.game(3, "از همه ۶ تا")
    await first.guesses(second.code, second)
    assert "توی این بازی نیستی" in await stage.friends[4].taps("یه دست دیگه", group)
    for friend in (third, first, second):
        await friend.taps("یه دست دیگه", group)
    (again,) = [record for record in await stage.records() if record["status"] == "running"]
    assert [player["id"] for player in again["players"]] == [second.id, third.id, first.id]
    assert again["rules"]["deck"] == "even"
    assert "قدیمی" in await first.taps("یه دست دیگه", group)
