import pytest

from tests.kit.reading import bot_messages, fa, labels_of, last_text, text_of
from tests.kit.stage import PUBLIC, wrong
from tgbot.rules.clock import HOUR

MIDDLE, TOTAL, LOWEST = "کارت وسطیت زوجه؟", "جمع کارت‌هات زوجه؟", "کوچیک‌ترین کارتت زوجه؟"
FOR_LATER, YOUR_TURN = "برای بعد", "نوبت توئه"
WRITES = "sendMessage", "sendPhoto", "editMessageText"


def aimed(question, target):
    return f"{target.person.name} {question}"


async def subjects(stage):
    return [
        (move.get("subject"), move.get("planned", False))
        for move in (await stage.record())["moves"]
    ]


def new_messages(stage, friend):
    return [c.parameters for c in stage.sent("sendMessage") if c.parameters["chat_id"] == friend.id]


async def plan_two_deep(friend, target):
    await friend.plays(aimed(MIDDLE, target))
    for branch, question in (("اگه بله", TOTAL), ("اگه نه", LOWEST)):
        await friend.taps(branch)
        await friend.plays(aimed(question, target))


async def test_a_plan_is_made_by_the_same_wizard_and_played_when_its_turn_comes(stage):
    first, second = await stage.game(2)
    await first.plays(MIDDLE)
    assert "لازم نیست منتظر بمونی" in first.sees
    for label in ("⏭", "❓", "جمع هر سه", "زوجه؟"):
        await first.taps(label)
    assert FOR_LATER in first.sees
    await first.taps("✅")
    assert await subjects(stage) == [("middle", False)]
    await stage.restart()
    await second.plays(LOWEST)
    assert await subjects(stage) == [("middle", False), ("lowest", False), ("total", True)]
    assert YOUR_TURN in second.sees
    assert f"⏭ {first.person.name} ازت پرسید" in second.sees
    assert "⏭" in await second.says("/board")
    await second.plays(TOTAL)
    await first.plays(LOWEST)
    assert "لازم نیست منتظر بمونی" not in first.sees


async def test_the_branch_of_the_real_answer_is_played_and_then_the_player_is_asked(stage):
    first, second = await stage.game(2)
    await plan_two_deep(second, first)
    await first.plays(MIDDLE, TOTAL, LOWEST)
    branch = "lowest" if first.code[1] % 2 else "total"
    assert (await subjects(stage))[1::2] == [("middle", True), (branch, True)]
    assert YOUR_TURN in second.sees


async def test_a_branch_is_built_on_the_notepad_as_it_would_be_in_three_taps(stage):
    _, second = await stage.game(2)
    await second.plays(MIDDLE)
    await second.taps("وسطی؟")
    assert {int(label[4:]) % 2 for label in second.buttons if label.startswith("خودِ")} == {0}
    await second.taps("خودِ")
    await second.taps("✅")
    assert "اگه گفت نه" in second.sees
    await second.taps("وسطی؟")
    assert {int(label[4:]) % 2 for label in second.buttons if label.startswith("خودِ")} == {1}


async def test_a_run_of_plans_edits_the_board_once_and_rings_only_the_player_on_turn(stage, group):
    players = first, second, third, fourth = await stage.game(4)
    await second.plays(aimed(TOTAL, first))
    await third.plays(aimed(LOWEST, second))
    await first.says(aimed(MIDDLE, second))
    stage.calls.clear()
    await first.taps("✅")
    assert len([c for c in stage.sent(*WRITES) if c.parameters["chat_id"] == group.id]) == 1
    for player in players:
        (message,) = new_messages(stage, player)
        assert bool(message.get("disable_notification")) == (player is not fourth)
        assert message["text"].count("«") == (2 if player is first else 3)


async def test_a_group_that_gets_every_move_gets_the_run_in_one_message(stage, group, every_move):
    first, second, third = await stage.game(3)
    await second.plays(aimed(TOTAL, first))
    await third.plays(aimed(fa(*first.code), first))
    await first.plays(aimed(MIDDLE, second))
    assert [last_text(group).count(part) for part in ("«", "برنده شد")] == [2, 1]


async def test_a_half_made_plan_outlasts_the_moves_of_others_in_a_panel_too(stage, group):
    first, second, third = await stage.game(3)
    await third.taps("🕹", group)
    await third.taps_panel("⏭", "❓", first.person.name, "وسطی")
    await first.plays(aimed(TOTAL, second))
    await third.taps_panel("زوجه؟", "✅")
    await second.plays(aimed(TOTAL, first))
    assert (await subjects(stage))[2:] == [("middle", True)]
    assert f"نوبت: {first.person.name}" in text_of(third.panel)


async def test_a_plan_confirmed_after_its_turn_has_come_is_played_at_once(stage):
    first, second = await stage.game(2)
    await second.says(MIDDLE)
    card = second.find("✅")
    await first.plays(TOTAL)
    await second.presses(*card)
    assert await subjects(stage) == [("total", False), ("middle", False)]


async def test_a_branch_of_a_plan_that_has_changed_is_refused(stage):
    _, second = await stage.game(2)
    await second.plays(MIDDLE)
    await second.taps("اگه بله")
    await second.says(TOTAL)
    card = second.find("✅")
    await second.says("/cancel")
    assert "جای حرکتی رو می‌گیره" in await second.says(LOWEST)
    await second.taps("✅")
    assert "قدیمی" in await second.presses(*card)
    assert "اگه بله، نوبت بعدش" not in second.sees


async def test_a_plan_can_be_changed_and_dropped(stage):
    first, second = await stage.game(2)
    await second.plays(MIDDLE)
    for label in ("✏️", "❓", "جمع هر سه", "زوجه؟", "✅", "🗑"):
        await second.taps(label)
    assert "جمع کارت‌هات زوجه" in second.sees
    await second.taps("✅")
    await first.plays(LOWEST)
    assert await subjects(stage) == [("lowest", False)]


async def test_a_plan_for_someone_who_has_gone_out_is_dropped_with_the_reason(stage):
    first, second, third = await stage.game(3)
    await second.plays(aimed(MIDDLE, first))
    await first.guesses(wrong(third.code), third)
    assert second.sees.splitlines()[0].endswith("اون حریف حذف شده.")
    assert YOUR_TURN in second.sees


@pytest.mark.parametrize(("options", "is_dropped"), [((), True), (("فقط جواب‌ها",), False)])
async def test_with_the_notepad_a_question_answered_meanwhile_is_dropped(
    stage, options, is_dropped
):
    first, second, third = await stage.game(3, *PUBLIC, *options)
    await second.plays(aimed(MIDDLE, third))
    await first.plays(aimed(MIDDLE, third))
    assert ("جوابش رو دیگه می‌دونی" in second.sees) == is_dropped
    assert len(await subjects(stage)) == 2 - is_dropped


async def test_a_missed_turn_brings_on_a_plan_too(stage):
    first, second = await stage.game(2)
    await second.plays(MIDDLE)
    await stage.wait(6 * HOUR + 5)
    assert await subjects(stage) == [(None, False), ("middle", True)]
    assert YOUR_TURN in first.sees
    assert "نوبتش سوخت" in first.sees


@pytest.mark.parametrize("text", [f"/ask {MIDDLE}", MIDDLE])
async def test_a_move_typed_in_the_group_out_of_turn_leads_to_a_plan(stage, group, text):
    first, second = await stage.game(2)
    await second.replies(text, bot_messages(group)[-1])
    assert "نوبت تو نیست" in last_text(group)
    await second.taps("⏭", group)
    assert FOR_LATER in text_of(second.panel)
    await second.taps_panel("✅")
    await first.plays(TOTAL)
    assert (await subjects(stage))[1] == ("middle", True)


@pytest.mark.parametrize("command", ["/ask", "/guess"])
async def test_a_command_out_of_turn_opens_the_wizard_for_later(stage, command):
    _, second = await stage.game(2)
    assert FOR_LATER in await second.says(command)
    assert "هیچی عوض نشد" in await second.says("/cancel")


async def test_the_daily_code_and_a_game_against_computers_offer_no_plan(stage, sara):
    await sara.says("/daily")
    await sara.plays(MIDDLE)
    await sara.says("/start")
    await sara.plays_computer("آسون")
    await sara.asks()
    assert not any("⏭" in label for m in bot_messages(sara.chat) for label in labels_of(m))


async def test_a_plan_goes_with_its_player(stage, redis_server):
    first, _, third = await stage.game(3)
    await third.plays(aimed(MIDDLE, first))
    assert "ask 0 middle" in stage.stored(redis_server)
    await third.plays("/forgetme")
    assert "ask 0 middle" not in stage.stored(redis_server)


async def test_what_is_typed_on_the_plans_page_answers_its_question(stage):
    _, second = await stage.game(2)
    await second.plays(MIDDLE, TOTAL, LOWEST)
    for part in ("وسطیت زوجه", "اگه بله، نوبت بعدش", "اگه نه، نوبت بعدش"):
        assert part in second.sees


async def test_a_plan_can_be_typed_while_another_game_awaits_a_move(stage):
    first, _ = await stage.game(2)
    await first.plays(MIDDLE)
    after_the_move = first.find("⏭")
    await stage.duel_on_turn(first)
    await first.presses(*after_the_move)
    assert FOR_LATER in await first.says(TOTAL)


@pytest.mark.parametrize("in_group", [False, True])
async def test_editing_a_typed_plan_renews_its_card_even_after_another_move(stage, group, in_group):
    first, second, third = await stage.game(3)
    chat = group if in_group else third.chat
    await third.says(f"/ask {aimed(MIDDLE, first)}", chat)
    typed = [m for m in chat.messages.values() if m["from"]["id"] == third.id][-1]
    await first.plays(aimed(LOWEST, second))
    stage.world.edit(chat, typed["message_id"], f"/ask {aimed(TOTAL, first)}")
    await stage.settle()
    if in_group:
        await third.taps("⏭", group)
    await (third.taps_panel("✅") if in_group else third.taps("✅"))
    await second.plays(aimed(LOWEST, first))
    assert (await subjects(stage))[2] == ("total", True)


async def test_a_player_who_is_out_hears_nothing_of_plans(stage):
    first, second, _, fourth = await stage.game(4)
    await fourth.plays("/resign")
    await second.plays(aimed(TOTAL, first))
    stage.calls.clear()
    await first.plays(aimed(MIDDLE, second))
    assert new_messages(stage, fourth) == []
