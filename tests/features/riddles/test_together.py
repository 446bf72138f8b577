import pytest

from tests.kit.reading import all_text, bot_messages, buttons_of, fa, last_text, text_of
from tests.kit.riddles import exported, id_of, riddle_in
from tests.kit.stage import wrong
from tgbot.rules.clock import DAY, MINUTE

WON = "معما رو حل کرد"


async def post(stage, friend):
    await friend.says("/riddle", stage.group)
    card = bot_messages(stage.group)[-1]
    return card, (await riddle_in(stage, card)).code


def writes(stage):
    sent = (call for call in stage.calls if call.method.startswith(("send", "edit", "delete")))
    return [call for call in sent if call.parameters["chat_id"] == stage.group.id]


async def test_the_first_right_reply_wins_and_each_member_has_one_answer(
    stage, sara, ali, maryam, group
):
    card, code = await post(stage, sara)
    for text in ("چه سخته!", fa(*wrong(code)), fa(*code)):
        await ali.replies(text, card)
    await stage.wait(11)
    assert bot_messages(group)[0]["message_id"] == card["message_id"]
    assert "۱ جواب غلط" in last_text(group)
    await maryam.replies(fa(*code), card)
    (result,) = map(text_of, bot_messages(group))
    for part in (f"مریم {WON}", fa(*code), "۲ جواب اومد", "🥇 مریم: ۱ تا"):
        assert part in result
    await ali.taps("راه‌حل", group)
    assert "پس: کوچیکه" in text_of(ali.panel)
    assert "🥇 مریم: ۱ تا" in await sara.says("/daily", group)
    (record,) = await exported(stage)
    assert [record[key] for key in ("chat", "player", "status")] == [group.id, maryam.id, "solved"]


async def test_an_answer_in_the_panel_is_seen_by_nobody_else(stage, sara, ali, maryam, group):
    _, code = await post(stage, sara)
    await ali.taps("🕹", group)
    await ali.taps_panel(*map(fa, wrong(code)), "✅")
    assert "جور درنمیاد" in text_of(ali.panel)
    assert "کد اینه" not in text_of(ali.panel) + all_text(group)
    assert "فقط یه جواب" in await ali.taps("🕹", group)
    await maryam.taps("🕹", group)
    await maryam.taps_panel(*map(fa, code), "✅")
    assert WON in last_text(group)


async def test_two_right_answers_at_once_give_one_winner(stage, sara, ali, maryam, group):
    card, code = await post(stage, sara)
    await ali.says(f"/start answer_{id_of(card)}")
    await ali.says(fa(*code))
    confirm_card, confirm = ali.find("✅")
    stage.world.tap(ali.person, confirm_card, confirm["callback_data"])
    await maryam.replies(fa(*code), card)
    assert sum(WON in call.parameters.get("caption", "") for call in writes(stage)) == 1
    assert last_text(group).count(": ۱ تا") == 1


async def test_two_hundred_answers_in_ten_seconds_cost_the_group_five_writes_at_most(
    stage, sara, group
):
    *crowd, winner = stage.more_friends(*(f"عضو {n}" for n in range(200)))
    card, code = await post(stage, sara)
    await stage.wait(MINUTE)
    stage.calls.clear()
    for start in range(0, len(crowd), 20):
        for friend in crowd[start : start + 20]:
            stage.world.reply(friend.person, card, fa(*wrong(code)))
        await stage.wait(1)
    await winner.replies(fa(*code), card)
    await stage.wait(MINUTE)
    assert "۲۰۰ جواب اومد" in last_text(group)
    assert len(writes(stage)) <= 5


async def test_no_button_or_link_lets_anyone_try_it_alone_or_see_the_code(stage, sara, ali, group):
    card, _ = await post(stage, sara)
    assert {b["callback_data"].split(":", 2)[2] for b in buttons_of(card)} == {"0:"}
    assert "پیدا نکردم" in await ali.says(f"/start riddle_{id_of(card)}")
    assert "وقتی نشون می‌دم" in await ali.says(f"/start solution_{id_of(card)}")
    stage.world.leave(ali.person, group)
    assert "عضوش نیستی" in await ali.says(f"/start answer_{id_of(card)}")


async def test_one_is_open_at_a_time_and_lapses_after_a_day(stage, sara, ali, group):
    assert id_of((await post(stage, sara))[0]) == id_of((await post(stage, ali))[0])
    await stage.wait(DAY + 5)
    (result,) = bot_messages(group)
    assert "کسی حل نکرد" in text_of(result)
    await post(stage, ali)
    assert len(await exported(stage)) == 2


@pytest.mark.parametrize("revealer", [0, 1])
async def test_its_poster_or_an_admin_can_reveal_it_after_ten_minutes(
    stage, ali, maryam, group, revealer
):
    await post(stage, ali)
    friend = stage.friends[revealer]
    assert "۱۰ دقیقه" in await friend.taps("🏳️", group)
    await stage.wait(10 * MINUTE + 1)
    assert "فقط کسی که" in await maryam.taps("🏳️", group)
    await friend.taps("🏳️", group)
    await friend.taps_panel("✅")
    assert "کسی حل نکرد" in last_text(group)


async def test_an_admin_can_turn_riddles_off(sara, ali, group):
    await sara.says("/settings", group)
    assert "ادمین" in await ali.taps_data("riddles::0:off", group)
    await sara.taps("بدون معما", group)
    assert "خاموش کردن" in await ali.says("/riddle", group)


async def test_a_solver_is_renamed_and_forgotten_in_the_table(stage, sara, ali, group):
    _, code = await post(stage, sara)
    await ali.says(f"/guess {fa(*code)}", group)
    stage.world.state.people[ali.id].name = "علیرضا"
    await ali.says("/start")
    assert "🥇 علیرضا" in await sara.says("/daily", group)
    await ali.plays("/forgetme")
    assert "علیرضا" not in last_text(group)
    assert "معماهای این ماه" not in await sara.says("/daily", group)
    assert [record["player"] for record in await exported(stage)] == [0]


async def test_yesterdays_card_forgets_a_solver_of_the_month_that_has_just_ended(
    stage, sara, ali, group
):
    await stage.wait_until("2026-01-20T12:00+03:30")
    card, code = await post(stage, sara)
    await ali.replies(fa(*code), card)
    assert "🥇 Ali" in await sara.says("/daily", group)
    await stage.wait_until("2026-01-21T08:00+03:30")
    await ali.plays("/forgetme")
    assert "کد روز" in last_text(group)
    assert "Ali" not in last_text(group)


async def test_answers_that_come_after_the_win_cost_the_group_nothing(stage, sara, ali, group):
    card, code = await post(stage, sara)
    await sara.replies(fa(*code), card)
    stage.calls.clear()
    await ali.says(f"/guess {fa(*code)}", group)
    assert writes(stage) == []


@pytest.mark.parametrize("typed", ["جوابش میشه {}", "جواب معما {}", "the answer is {}"])
async def test_words_around_an_answer_do_no_harm(stage, sara, ali, group, typed):
    card, code = await post(stage, sara)
    for chat in ("سرنخ ۱ و ۲ و ۳", f"{fa(*wrong(code))} نیست"):
        await ali.replies(chat, card)
    await ali.replies(typed.format(fa(*code)), card)
    assert WON in last_text(group)


async def test_a_slip_can_be_edited_into_an_answer_but_a_wrong_answer_cannot(
    stage, sara, ali, group
):
    card, code = await post(stage, sara)
    for friend, first in ((sara, wrong(code)), (ali, code[:2])):
        await friend.replies(fa(*first), card)
        stage.world.edit(group, group.last_message_id, fa(*code))
        await stage.settle()
    assert f"Ali {WON}" in last_text(group)


async def test_a_result_that_a_locked_group_missed_is_shown_once_it_is_open(stage, sara, group):
    await post(stage, sara)
    group.locked = True
    await stage.wait(DAY + 5)
    group.locked = False
    await sara.says("/rules", group)
    await stage.wait(MINUTE)
    assert "کسی حل نکرد" in all_text(group)
    assert "اولین جواب درست" not in all_text(group)


async def test_a_late_answer_in_private_does_not_go_to_ones_own_riddle(stage, sara, ali):
    await ali.says("/riddle")
    card, code = await post(stage, sara)
    await ali.says(f"/start answer_{id_of(card)}")
    await sara.replies(fa(*code), card)
    assert "تموم شده" in await ali.says(fa(*code))
