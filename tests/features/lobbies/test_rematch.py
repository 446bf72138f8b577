"""A rematch is an offer: it can be declined, keeps its seats, and blocks nothing."""

import pytest

from tests.kit.reading import all_text, last_text, shows


async def finished(stage, count):
    first, second, *_ = players = await stage.game(count)
    await first.guesses(second.code, second)
    return players


async def running(stage):
    records = [record for record in await stage.records() if record["status"] == "running"]
    return [sorted(player["id"] for player in record["players"]) for record in records]


@pytest.mark.parametrize("where", ["in private", "in the group", "by command", "by leaving"])
async def test_an_awaited_player_is_asked_and_can_decline(stage, group, where):
    first, second = await finished(stage, 2)
    await first.taps("🔁", group)
    assert f"{first.person.name} یه دست دیگه می‌خواد" in last_text(second.chat)
    if where == "by leaving":
        stage.world.leave(second.person, group)
        await stage.settle()
    elif where == "by command":
        await second.says("/leave", group)
    else:
        await second.taps("🚪", group if where == "in the group" else None)
    assert "دیگه سر این میز نیستی" in last_text(second.chat)
    for chat in (group, first.chat):
        assert f"{second.person.name} این دست رو نمیاد.\nمیز جمع شد" in last_text(chat)
    assert not shows(second.chat, "🙋")


async def test_the_offer_can_be_taken_in_private(stage, sara, ali, group):
    first, second = await finished(stage, 2)
    await first.taps("🔁")
    await second.taps("🙋")
    assert await running(stage) == [[sara.id, ali.id]]
    assert not shows(second.chat, "🙋")


async def test_without_a_group_it_is_offered_and_declined_too(stage, sara, ali):
    await stage.invite(sara, ali)
    await sara.taps("▶️")
    first, second = stage.seated_in(await stage.record())
    await first.guesses(second.code)
    await sara.taps("🔁")
    assert "یه دست دیگه؟" in last_text(ali.chat)
    assert "https://" in await sara.says("/newgame")
    await ali.taps("🚪")
    assert "Ali این دست رو نمیاد" in last_text(sara.chat)


async def test_when_one_of_three_declines_the_others_choose_when_to_begin(stage, group):
    first, second, third = await finished(stage, 3)
    for friend in (first, second):
        await friend.taps("🔁", group)
    await third.taps("🚪")
    assert f"{third.person.name} این دست رو نمیاد" in last_text(first.chat)
    await stage.friends[3].taps("🙋", group)
    assert await running(stage) == []
    await first.taps("▶️", group)
    assert await running(stage) == [sorted([first.id, second.id, stage.friends[3].id])]


async def test_whoever_declined_can_think_again(stage, group):
    first, second, third = await finished(stage, 3)
    await first.taps("🔁", group)
    await third.taps("🚪")
    for friend in (third, second):
        await friend.taps("🔁", group)
    assert await running(stage) == [sorted([first.id, second.id, third.id])]


async def test_it_blocks_no_new_game_and_none_blocks_it(stage, sara, ali, maryam, group):
    await finished(stage, 2)
    await maryam.says("/start")
    await maryam.says("/newgame", group)
    await sara.taps("🔁", group)
    await maryam.says("/cancel", group)
    assert "👤 مریم" in await maryam.says("/newgame", group)
    await ali.says("/join", group)
    assert await running(stage) == [[sara.id, ali.id]]


async def test_it_is_offered_three_times_at_most_and_withdrawn_in_silence(stage, group):
    first, second = await finished(stage, 2)
    stage.calls.clear()
    for label in ("🔁", "🚪", "✅") * 3:
        await first.taps(label, group)
    assert "۳ بار" in await first.taps("🔁", group)
    told = [c.parameters for c in stage.sent("sendMessage") if c.parameters["chat_id"] == second.id]
    assert [bool(each.get("disable_notification")) for each in told] == [False, True] * 3


async def test_an_offer_keeps_to_quiet_hours_whatever_the_clock(stage, group):
    first, second = await stage.game(2, "۲ دقیقه")
    await first.guesses(second.code)
    await stage.wait_until("2026-01-06T03:00+03:30")
    stage.calls.clear()
    await first.taps("🔁", group)
    assert [c.parameters["disable_notification"] for c in stage.sent("sendMessage")] == [True] * 2


async def test_commands_know_of_the_offer(stage, sara, ali, group):
    await finished(stage, 2)
    await sara.taps("🔁", group)
    await ali.says("/games")
    await ali.taps("هنوز شروع نشده")
    assert "سارا یه دست دیگه می‌خواد" in ali.sees
    await ali.says("/cancel")
    assert ali.buttons[0].startswith("🚪")
    await ali.says("/join")
    assert await running(stage) == [[sara.id, ali.id]]


async def test_an_offer_names_someone_who_is_still_there(stage, group):
    first, second, third = await finished(stage, 3)
    for friend, label in ((first, "🔁"), (second, "🔁"), (first, "🚪")):
        await friend.taps(label, group)
    assert f"{second.person.name} یه دست دیگه می‌خواد" in last_text(third.chat)


async def test_without_a_group_nobody_is_awaited_who_cannot_be_asked(stage, sara, ali):
    await stage.invite(sara, ali)
    await sara.taps("▶️")
    first, second = stage.seated_in(await stage.record())
    await first.guesses(second.code)
    stage.world.set_blocked(ali.person, True)
    await stage.settle()
    await sara.taps("🔁")
    assert "منتظر" not in sara.sees
    assert "https://" in sara.sees


async def test_its_seats_are_kept_from_outsiders_and_computers(stage, group):
    first, *_ = await finished(stage, 4)
    outsider = stage.friends[4]
    await outsider.says("/start")
    await first.taps("🔁", group)
    assert "نگه داشتم" in await outsider.taps("🙋", group)
    assert "نگه داشتم" in await first.seats_computer("آسون", group)
    assert "(۱ از ۴)" in last_text(group)


async def test_a_dropped_computer_is_not_awaited(stage, sara, ali, group):
    await stage.lobby(2)
    for label in ("🤖 ربات", "🤖 آسون", "▶️"):
        await sara.taps(label, group)
    await stage.admin_cancels()
    for label in ("🔁", "🤖 ربات", "➖", "🤖 ربات"):
        await sara.taps(label, group)
    assert "منتظر 🤖" not in all_text(group)
    assert "رباتی سر میز نیست" in await sara.taps("➖", group)
    await ali.taps("🙋", group)
    assert await running(stage) == [[sara.id, ali.id]]


async def test_whoever_it_begins_without_is_told(stage, group):
    first, second, third = await finished(stage, 3)
    for friend, label in ((first, "🔁"), (second, "🔁"), (first, "▶️")):
        await friend.taps(label, group)
    assert "بدون تو شروع شد" in last_text(third.chat)
    assert not shows(third.chat, "🙋")


@pytest.mark.parametrize("announced", [True, False])
async def test_it_is_played_by_invitation_once_the_bot_is_shut_out(
    stage, sara, ali, group, announced
):
    await finished(stage, 2)
    again = sara.find("🔁")
    if announced:
        stage.world.set_bot_status(group, sara.person, "kicked")
        await stage.settle()
    else:
        group.members[stage.world.bot["id"]] = "kicked"
        await sara.presses(*again)
    await sara.presses(*again)
    await ali.taps("🙋")
    assert [r["chat"] for r in await stage.records() if r["status"] == "running"] == [None]


@pytest.mark.parametrize("when", ["during the game", "after it"])
async def test_it_does_not_wait_for_someone_who_left_the_group(stage, group, when):
    first, second, third = await stage.game(3)
    if when == "after it":
        await first.guesses(second.code, second)
    stage.world.leave(third.person, group)
    await stage.settle()
    if when == "during the game":
        await first.guesses(second.code)
    for friend in (first, second):
        await friend.taps("🔁", group)
    assert await running(stage) == [sorted([first.id, second.id])]


async def test_blocking_the_bot_declines(stage, sara, ali, group):
    await finished(stage, 2)
    await sara.taps("🔁", group)
    stage.world.set_blocked(ali.person, True)
    await stage.settle()
    assert "Ali این دست رو نمیاد" in last_text(sara.chat)


async def test_a_second_offer_does_not_hide_the_first(stage, sara, ali, group):
    for chat in (group, stage.add_group(-1002)):
        first, second = await stage.game(2, chat=chat)
        await first.guesses(second.code)
        await sara.taps("🔁", chat)
    assert (await ali.says("/games")).count("هنوز شروع نشده") == 2
