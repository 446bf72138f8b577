import re
import threading

import pytest

from tests.kit.reading import all_text, bot_messages, fa, last_text
from tests.kit.stage import until, wrong
from tgbot.deduction.computer import STRATEGIES
from tgbot.rules.player import Level

HINTED = r"(\w+) (?:از|ازت) [^«]*«.*💡 با راهنمایی"


@pytest.mark.parametrize("level", ["آسون", "متوسط", "حرفه‌ای"])
async def test_a_newcomer_plays_a_computer_to_the_end_with_hints_and_gets_a_review(
    stage, sara, level
):
    await sara.says("/start")
    await sara.plays_computer(level)
    while (await stage.record())["status"] == "running":
        await sara.takes_hint()
        assert "💡" in sara.sees
        await sara.taps("✅")
    assert "برنده شد" in sara.sees
    await sara.taps("مرور بازی")
    chart, _ = bot_messages(sara.chat)[-2:]
    assert "photo" in chart
    assert ("حساب نکردم" in sara.sees, "بهترین سؤالت" in sara.sees) == (True, False)
    assert "شانس درست بودنش" in sara.sees


async def test_a_doubled_tap_starts_one_game(stage, sara):
    await sara.says("/start")
    await sara.plays_computer("متوسط")
    assert "یه بازی تازه" in await sara.taps("🤖 متوسط")
    assert len(await stage.records()) == 1


@pytest.mark.usefixtures("every_move")
async def test_computers_fill_a_table_and_finish_quietly_once_the_people_are_out(
    stage, sara, group
):
    await stage.lobby(1)
    for label in ("🤖 آسون", "➖", "🤖 متوسط", "🤖 متوسط", "🤖 حرفه‌ای"):
        await sara.taps("🤖 ربات", group)
        await sara.taps(label, group)
    assert "ربات متوسط ۲" in all_text(group)
    before = len(bot_messages(group))
    await sara.says("/resign")
    await sara.taps("✅")
    record = await stage.record()
    assert (record["status"], len(record["players"])) == ("finished", 4)
    assert len(record["moves"]) > 5
    assert len(bot_messages(group)) - before == 2
    assert "هنوز بازی امتیازی" in await sara.says("/top", group)


async def test_a_rated_game_has_no_hints_but_a_review_for_each_player(stage, group):
    first, second = await stage.game(2)
    await first.taps("❓")
    assert not any("💡" in label for label in first.buttons)
    await first.taps("✖️")
    await first.asks(subject="جمع هر سه", relation="مساوی")
    await second.guesses(wrong(first.code))
    await first.taps("مرور بازی", group)
    assert "ضعیف‌ترین سؤالت، حرکت ۱" in first.sees
    assert "بهت می‌فهموند، با ۵۰٪ «بله»" in first.sees
    await second.taps("مرور بازی", group)
    assert "سؤالی نپرسیدی" in second.sees
    assert fa(*sorted(wrong(first.code))) in second.sees
    assert "برنده شد" in last_text(group)


async def test_a_rematch_against_a_computer_begins_at_once(stage, sara):
    await sara.says("/newgame")
    await sara.seats_computer("آسون")
    await sara.taps("شروع بازی")
    await sara.guesses([1, 1, 1])
    await sara.taps("یه دست دیگه")
    assert "نوبت توئه" in sara.sees
    assert sorted(record["status"] for record in await stage.records()) == ["finished", "running"]


async def test_a_thinking_computer_holds_nobody_up_and_moves_after_a_restart(
    stage, sara, ali, monkeypatch
):
    await sara.says("/start")
    await sara.plays_computer("آسون")
    before = len((await stage.record())["moves"])
    await sara.drafts_question()
    thinking, released = threading.Event(), threading.Event()
    with monkeypatch.context() as patch:
        patch.setitem(STRATEGIES, Level.EASY, lambda *_: thinking.set() or released.wait(30))
        message, button = sara.find("✅")
        stage.world.tap(sara.person, message, button["callback_data"])
        await until(thinking.is_set)
        stage.world.write(ali.person, ali.chat, "/rules")
        await until(lambda: bot_messages(ali.chat))
        await stage.stop()
        released.set()
    await stage.start()
    await stage.settle()
    assert [move["player"] for move in (await stage.record())["moves"][before:]] == [
        before,
        1 - before,
    ]


async def test_a_game_cancelled_before_any_move_can_be_reviewed(stage, sara, group):
    await stage.game(2)
    await stage.admin_cancels()
    await sara.taps("مرور بازی", group)
    assert "photo" in bot_messages(sara.chat)[-2]


async def test_everyone_sees_which_moves_had_a_hint(stage, sara, ali, group):
    await stage.lobby(2)
    await sara.seats_computer("آسون", group)
    await sara.taps("شروع بازی", group)
    first, second = stage.seated_in(await stage.record())
    await first.takes_hint()
    assert "بقیه می‌بینن" in first.sees
    await first.taps("✖️")
    await first.asks()
    await second.asks()
    assert re.findall(HINTED, await second.says("/board")) == [first.person.name]


async def test_a_resignation_out_of_turn_does_not_take_the_hints_mark(stage, sara, group):
    await stage.lobby(2)
    await sara.seats_computer("آسون", group)
    await sara.taps("شروع بازی", group)
    first, second = stage.seated_in(await stage.record())
    await first.takes_hint()
    await first.taps("✖️")
    await second.says("/resign")
    await second.taps("✅")
    await first.says("کارت وسطیت زوجه؟")
    await first.taps("✅")
    assert re.findall(HINTED, await second.says("/board")) == [first.person.name]
