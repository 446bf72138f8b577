from urllib.parse import parse_qs, urlsplit

import pytest

from tests.kit.reading import bot_messages, fa, labels_of, text_of
from tests.kit.riddles import exported, riddle_in
from tests.kit.stage import wrong


async def deal(friend, command="/riddle"):
    await friend.says(command)
    return await riddle_in(friend.stage, friend.latest)


async def test_from_the_start_page_by_the_keypad_to_the_solution(stage, sara):
    await sara.says("/start")
    assert len(sara.buttons) == 6
    await sara.taps("معما")
    assert "photo" in sara.latest
    code = (await riddle_in(stage, sara.latest)).code
    for label in ("🎯", *map(fa, reversed(code)), "✅"):
        await sara.taps(label)
    assert "درسته" in sara.sees
    await sara.taps("راه‌حل")
    assert sara.sees.splitlines()[-1] == f"🔓 کد اینه: {fa(*code)}"
    assert "۱ تا معما حل کردی" in await sara.says("/stats")
    (record,) = await exported(stage)
    assert [record[k] for k in ("chat", "player", "level", "code", "status")] == [
        None,
        sara.id,
        1,
        list(code),
        "solved",
    ]
    assert list(record["clues"][0]) == ["kind", "subject", "relation", "plus", "minus", "answer"]


@pytest.mark.parametrize("typed", ["{}", "/guess {}"])
async def test_a_wrong_answer_is_shown_the_clue_that_it_breaks_and_is_the_only_one(
    stage, sara, typed
):
    riddle = await deal(sara)
    card, answer = sara.latest, tuple(sorted(wrong(riddle.code)))
    await sara.plays(typed.format(fa(*answer)))
    clue = text_of(card).splitlines()[3 + riddle.broken_by(answer)]
    assert f"جور درنمیاد:\n{clue}\n" in sara.sees
    assert "تموم شده" in await sara.taps("🎯")
    assert [record["status"] for record in await exported(stage)] == ["failed"]


async def test_the_open_riddle_is_resumed_and_its_solution_kept_back(stage, sara):
    assert await deal(sara) == await deal(sara)
    riddle_id = sara.find("🎯")[1]["callback_data"].split(":")[1]
    assert "وقتی نشون می‌دم" in await sara.says(f"/start solution_{riddle_id}")
    assert len(await exported(stage)) == 1


async def test_the_level_follows_the_record_and_can_be_chosen(sara):
    for level in (1, 1, 2):
        riddle = await deal(sara)
        assert riddle.level == level
        await sara.plays(fa(*riddle.code))
    await sara.taps("سطح")
    await sara.taps("سخت")
    assert "معمای سخت" in sara.sees
    await sara.taps("🏳️")
    await sara.taps("✅")
    assert (await deal(sara)).level == 2
    assert (await deal(sara, "/riddle آسون")).level == 1


async def test_a_link_sends_a_friend_the_same_riddle_once(stage, sara, ali):
    riddle = await deal(sara)
    (link,) = parse_qs(urlsplit(sara.find("📤")[1]["url"]).query)["url"]
    await ali.presses({}, {"url": link})
    assert await riddle_in(stage, ali.latest) == riddle
    await ali.plays(fa(*riddle.code))
    await ali.presses({}, {"url": link})
    assert "قبلاً دیدی" in ali.sees
    assert sorted(record["status"] for record in await exported(stage)) == ["open", "solved"]


async def test_three_numbers_go_to_what_was_shown_last_or_replied_to(stage, sara):
    await stage.duel_on_turn(sara)
    await deal(sara)
    card = sara.latest
    assert "برای معما" in await sara.says("۳ ۵ ۹")
    assert "می‌پرسی" in await sara.says("کارت وسطیت زوجه؟")
    assert "حدس می‌زنی" in await sara.says("۳ ۵ ۹")
    await sara.replies("۳ ۵ ۹", card)
    assert "برای معما" in sara.sees


async def test_only_the_newest_answer_can_be_confirmed(sara):
    await deal(sara)
    await sara.says("۳ ۵ ۹")
    await sara.says("۳ ۵ ۸")
    assert sum("✅ تأیید جواب" in labels_of(each) for each in bot_messages(sara.chat)) == 1


async def test_forgetting_deletes_a_players_riddles(stage, sara):
    await sara.plays(fa(*(await deal(sara)).code))
    await deal(sara)
    await sara.plays("/forgetme")
    assert await exported(stage) == []


async def test_editing_a_typed_answer_replaces_it(stage, sara):
    riddle = await deal(sara)
    await sara.says(fa(*wrong(riddle.code)))
    typed = max(at for at, each in sara.chat.messages.items() if not each["from"]["is_bot"])
    stage.world.edit(sara.chat, typed, fa(*riddle.code))
    await stage.settle()
    await sara.taps("✅")
    assert "درسته" in sara.sees


async def test_a_slip_or_a_named_answer_stays_with_the_riddle_beside_a_game(stage, sara):
    await stage.duel_on_turn(sara)
    await deal(sara)
    await sara.says("۳ ۵")
    assert "برای معما" in await sara.says("۳ ۵ ۹")
    await sara.says("کارت وسطیت زوجه؟")
    assert "برای معما" in await sara.says("معما ۳ ۵ ۹")


async def test_cancel_closes_the_confirm_card(sara):
    await deal(sara)
    await sara.says("۳ ۵ ۹")
    await sara.says("/cancel")
    assert not any("✅ تأیید جواب" in labels_of(each) for each in bot_messages(sara.chat))


async def test_a_riddle_left_for_another_is_come_back_to(sara):
    easy, medium = await deal(sara), await deal(sara, "/riddle معمای متوسط")
    assert await deal(sara, "/riddle 1") == easy
    await sara.plays(fa(*easy.code))
    assert await deal(sara) == medium
