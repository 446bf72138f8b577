import pytest

from tests.kit.reading import all_text, bot_messages, last_text, shows, text_of
from tgbot.playground.content import utf16_length


async def started(*friends):
    for friend in friends:
        await friend.says("/start")


@pytest.mark.parametrize("by", ["the lobby's button", "the board's button"])
async def test_the_fifth_opens_the_next_table_with_the_same_options(stage, sara, group, by):
    late = [stage.friends[4], *stage.more_friends("کیان", "پریسا")]
    await started(*late[:2])
    await stage.lobby(1)
    for label in ("⚙️", "۱۵ دقیقه", "هر عددی"):
        await sara.taps(label, group)
    button = sara.find("🙋", group)
    for friend in stage.friends[1:4]:
        await friend.presses(*button)
    if by == "the board's button":
        button = sara.find("میز بعدی", group)
    popups = [await friend.presses(*button) for friend in late]
    assert ["میز بعدی" in popup for popup in popups] == [True, True, False]
    assert "سر میزی" in await late[0].presses(*button)
    assert "شروع شده" in await sara.presses(*button)
    await late[0].taps("▶️", group)
    first, second = sorted(await stage.records(), key=lambda record: -len(record["players"]))
    assert {player["id"] for player in second["players"]} == {friend.id for friend in late}
    assert (first["rules"], all_text(group).count("نوبت: ۱۵ دقیقه")) == (second["rules"], 2)


async def test_a_doubled_tap_that_fills_the_next_table_opens_no_third(stage, sara, group):
    late = [stage.friends[4], *stage.more_friends("کیان", "پریسا", "بهرام")]
    await started(*late)
    await stage.game(4)
    button = sara.find("میز بعدی", group)
    for friend in (*late, late[-1]):
        await friend.presses(*button)
    assert (len(await stage.records()), len(bot_messages(group))) == (2, 2)


async def test_a_game_that_began_with_room_to_spare_opens_none(stage, sara, maryam, group):
    await stage.lobby(2)
    button = sara.find("🙋", group)
    await sara.taps("▶️", group)
    assert ("شروع شده" in await maryam.presses(*button), shows(group, "🙋")) == (True, False)


async def invites(stage, host, guest, how):
    group = stage.group
    if how == "reply":
        await guest.says("بازی؟", group)
        await host.replies("/newgame", group.messages[group.last_message_id])
    elif how == "username":
        guest.person.username = "Negar_77"
        await host.says("/newgame با @negar_77، بیا", group)
    else:
        name = {"offset": 9, "length": utf16_length(guest.person.name)}
        entities = [
            {"type": "bot_command", "offset": 0, "length": 8},
            name | {"type": "text_mention", "user": guest.person.to_json()},
        ]
        stage.world.write(host.person, group, f"/newgame {guest.person.name}", entities=entities)
        await stage.settle()


@pytest.mark.parametrize("how", ["reply", "username", "name"])
async def test_newgame_keeps_a_seat_for_whom_it_names(stage, sara, group, how):
    ali, maryam, reza, negar = stage.friends[1:]
    await started(sara, reza)
    await invites(stage, sara, negar, how)
    card, button = sara.find("🙋", group)
    assert any("mention" in entity["type"] for entity in card["entities"]) or "@" in text_of(card)
    for friend in (ali, maryam):
        await friend.presses(card, button)
    assert "میز بعدی" in await reza.presses(card, button)
    await negar.presses(card, button)
    assert {p["id"] for p in (await stage.record())["players"]} == {101, 102, 103, negar.id}


@pytest.mark.parametrize("how", ["declines", "leaves the group"])
async def test_a_guest_who_will_not_come_frees_the_seat(stage, sara, ali, group, how):
    await stage.lobby(1)
    await invites(stage, sara, ali, "reply")
    assert ["یه جا برای Ali" in text_of(message) for message in bot_messages(group)] == [True]
    if how == "declines":
        await ali.taps("🚪", group)
    else:
        stage.world.leave(ali.person, group)
        await stage.settle()
    assert "Ali" not in last_text(group)


async def test_computers_take_no_kept_seat_and_a_table_has_only_four(stage, sara, group):
    await started(sara)
    assert "۴ تا جا" in await sara.says("/newgame @aaaa1 @aaaa2 @aaaa3 @aaaa4", group)
    await sara.says("/newgame @aaaa1 @aaaa2 @aaaa3 @AAAA3", group)
    assert "نگه داشتم" in await sara.seats_computer("آسون", group)


async def test_no_seat_is_kept_for_oneself_a_bot_or_whoever_began_the_topic(
    stage, sara, ali, group
):
    await started(sara)
    sara.person.username, group.topics = "sara_k", {7: True}
    topic = group.post(
        0, ali.person.to_json(), 7, forum_topic_created={"name": "بازی", "icon_color": 0}
    )
    await sara.replies("/newgame @Sara_K @BreakTheCodeBot me@mail.com", topic)
    await sara.replies("/newgame", bot_messages(group)[-1])
    assert ("سر میز (۱" in all_text(group), "یه جا برای" in all_text(group)) == (True, False)


async def test_no_seat_is_kept_for_someone_seated_and_kept_seats_can_be_freed(
    stage, sara, ali, group
):
    ali.person.username = "ali_77"
    await stage.lobby(2)
    assert (await sara.says("/newgame @ali_77 @typo", group)).count("یه جا برای") == 1
    await sara.taps("⚙️", group)
    assert "سر این میز نیستی" in await stage.friends[4].taps("🪑", group)
    await ali.taps("🪑", group)
    assert "یه جا برای" not in last_text(group)


async def test_a_typed_join_opens_the_next_table_too(stage, group):
    await started(stage.friends[4])
    await stage.game(4)
    assert "👤 نگار" in await stage.friends[4].says("/join", group)
