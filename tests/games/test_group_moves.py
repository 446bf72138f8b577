"""Moves typed in front of the group."""

import pytest

from tests.kit.reading import all_text, bot_messages, fa, labels_of, last_text, text_of
from tgbot.rules.clock import MINUTE
from tgbot.store.queues.queue import INBOX, stream_for

QUESTION = "کارت وسطیت زوجه؟"


def board_in(group):
    return bot_messages(group)[0]


@pytest.mark.parametrize("before", ["", "/ask ", "/ask@BreakTheCodeBot "])
async def test_a_question_gets_one_line_that_only_its_author_can_use(stage, group, before):
    first, second = await stage.game(2)
    if before:
        await first.says(before + QUESTION, group)
    else:
        await first.replies(QUESTION, board_in(group))
    assert (f"«{QUESTION}»" in last_text(group), last_text(group).count("\n")) == (True, 0)
    for other in (second, stage.friends[4]):
        assert all([await other.taps("✅", group), await other.taps("✖️", group)])
    assert ((await stage.record())["moves"], len(bot_messages(group))) == ([], 2)
    answer = "🔴 نه" if second.code[1] % 2 else "🟢 بله"
    assert answer in await first.taps("✅", group)
    assert [answer in text_of(message) for message in bot_messages(group)] == [True]


@pytest.mark.parametrize("before", ["", "/guess "])
async def test_a_guess_shows_no_odds_and_can_win(stage, group, before):
    first, second = await stage.game(2)
    await first.replies(before + fa(*second.code), board_in(group))
    assert "شانس" not in last_text(group)
    await first.taps("✅", group)
    assert ["برنده شد" in text_of(message) for message in bot_messages(group)] == [True]


async def test_with_three_it_asks_whom_and_only_the_asker_is_told_the_answer(stage, group):
    first, second, third = await stage.game(3)
    await first.replies(QUESTION, board_in(group))
    assert len(labels_of(bot_messages(group)[-1])) == 3
    assert "نوبت تو نیست" in await second.taps(f"👤 {third.person.name}", group)
    await first.taps(f"👤 {third.person.name}", group)
    answer = "🔴 نه" if third.code[1] % 2 else "🟢 بله"
    assert answer in await first.taps("✅", group)
    assert (answer in last_text(first.chat), answer in last_text(group)) == (True, False)
    await second.replies(f"{first.person.name}، {QUESTION}", board_in(group))
    assert f"از {first.person.name} بپرسم" in last_text(group)


@pytest.mark.parametrize(
    "text",
    [
        *("سلام", "😂", "نه بابا ۳ تا مونده", "۷", "۱۲ ۱۳ ۱۴", "وسطی", "همه‌ش چنده؟", "ب" * 400),
        *("حسین کجایی؟", "سارا هستی؟", "@foo ?", "نه نه نه", "جمعه ۸ هستی؟", "فرق داره؟"),
        *("شماره کارت داری؟", "کارت تموم شد؟", "یکی کمه؟", "دو سه تا؟"),
    ],
)
async def test_a_reply_that_is_no_move_gets_silence(stage, group, text):
    first, _ = await stage.game(2)
    stage.calls.clear()
    await first.replies(text, board_in(group))
    assert {call.method for call in stage.calls} == {"getUpdates"}


async def test_a_spectators_move_gets_silence_and_a_players_a_notice(stage, group):
    _, second = await stage.game(2)
    await stage.friends[4].replies(QUESTION, board_in(group))
    assert len(bot_messages(group)) == 1
    await second.replies(QUESTION, board_in(group))
    assert "نوبت تو نیست" in last_text(group)


async def test_an_admin_bot_keeps_no_talk_between_members(stage, sara, ali, group):
    await stage.game(2)
    stage.world.set_bot_status(group, sara.person, "administrator")
    await ali.says("کی میاد؟", group)
    last_id = await stage.database.command("XINFO", "STREAM", inbox_of(stage, group))
    await sara.replies(QUESTION, group.messages[group.last_message_id])
    await sara.says(QUESTION, group)
    assert await stage.database.command("XINFO", "STREAM", inbox_of(stage, group)) == last_id


def inbox_of(stage, chat):
    return stage.database.prefix + stream_for(INBOX, str(chat.id))


async def test_the_reply_goes_to_the_game_whose_board_it_answers(stage, sara, group):
    for _ in range(2):
        await stage.duel_on_turn(sara)
    for board in bot_messages(group):
        await sara.replies(QUESTION, board)
        assert last_text(group).startswith(text_of(board).splitlines()[0])
    assert "کدوم بازی" in await sara.says(f"/ask {QUESTION}", group)
    await sara.taps(text_of(board).splitlines()[0], group)
    await sara.taps("✅", group)
    assert len(bot_messages(group)) == 2


@pytest.mark.parametrize(
    ("text", "wizard"),
    [
        ("/ask", "دربارهٔ چی می‌پرسی"),
        ("/ask وسطی", "بپرس: "),
        ("/ask وسطی از ۹۰ کمتره؟", "نزدیک‌ترین عددها"),
        ("/ask وسطیت چنده؟", "دربارهٔ چی می‌پرسی"),
        ("/guess ۳ ۵", "سه تا کارت"),
    ],
)
async def test_half_a_move_leads_into_the_wizard(stage, group, text, wizard):
    first, _ = await stage.game(2)
    await first.says(text, group)
    await first.taps("🕹", group)
    assert wizard in text_of(first.panel)


@pytest.mark.parametrize("how", ["never mind", "another card", "a private move", "time"])
async def test_the_card_is_removed_afterwards(stage, group, how):
    first, _ = await stage.game(2)
    await first.replies(QUESTION, board_in(group))
    card = bot_messages(group)[-1]
    if how == "never mind":
        await first.taps("✖️", group)
    elif how == "another card":
        await first.replies("۳ ۵ ۹", card)
    elif how == "a private move":
        await first.asks()
    else:
        await stage.wait(10 * MINUTE + 2)
    assert card["message_id"] not in group.messages


async def test_half_a_question_with_its_mark_is_finished_by_a_reply(stage, group):
    first, second = await stage.game(2)
    await second.replies("هومن کارت وسطیت چطوره؟", board_in(group))
    assert len(bot_messages(group)) == 1
    await first.replies("کارت وسطیت؟", board_in(group))
    await second.replies("زوجه؟", bot_messages(group)[-1])
    assert len(bot_messages(group)) == 2
    await first.replies("زوجه؟", bot_messages(group)[-1])
    assert f"«{QUESTION}»" in last_text(group)


async def test_a_reply_to_an_old_result_is_told_that_its_game_is_over(stage, group):
    first, second = await stage.game(2)
    await first.guesses(second.code)
    first, _ = await stage.game(2)
    await first.replies(f"/ask {QUESTION}", bot_messages(group)[0])
    assert "تموم شده" in last_text(group)


async def test_a_wrong_guess_is_told_to_its_author_at_once(stage, group):
    first, second, _ = await stage.game(3)
    await first.replies(f"{second.person.name} ۱ ۱ ۱", board_in(group))
    assert "حذف شدی" in await first.taps("✅", group)


async def test_one_members_choice_of_game_outlasts_anothers(stage, sara, group):
    for _ in range(2):
        await stage.duel_on_turn(sara)
    await sara.says(f"/ask {QUESTION}", group)
    await stage.friends[4].says("/board", group)
    assert all_text(group).count("کدوم بازی") == 2


async def test_a_choice_of_readings_is_its_authors_and_gives_way_to_the_card(stage, group):
    first, second = await stage.game(2)
    await first.replies("وسطیت زوجه یا فرده؟", board_in(group))
    assert "نوبت تو نیست" in await second.taps("فرده", group)
    await first.taps("۱. کارت وسطیت زوجه", group)
    assert (f"«{QUESTION}»" in last_text(group), len(bot_messages(group))) == (True, 2)


async def test_the_group_is_told_when_the_opposite_is_asked(stage, group):
    first, _ = await stage.game(2)
    await first.replies("وسطیت زوج نیست؟", board_in(group))
    await first.taps("❓", group)
    assert (f"«{QUESTION}»" in last_text(group), "برعکس" in last_text(group)) == (True, True)


async def test_a_question_to_a_spectator_is_not_turned_on_a_player(stage, group):
    first, _ = await stage.game(2)
    await first.replies(f"نگار {QUESTION}", board_in(group))
    assert "حریفت نیست" in last_text(group)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("وسطیت بین ۴ و ۸ه؟", "بازه رو نمی‌شه"),
        ("داداش از ۸ بیشتره؟", "کامل متوجه نشدم"),
        ("وسطیت حداقل ۷ هست؟", "همون سؤال خودته"),
    ],
)
async def test_an_attempt_at_a_question_is_told_what_became_of_it(stage, group, text, shown):
    first, _ = await stage.game(2)
    await first.replies(text, board_in(group))
    assert shown in last_text(group)


async def test_a_name_in_reply_to_the_card_aims_it(stage, group):
    first, second, third = await stage.game(3)
    await first.replies(QUESTION, board_in(group))
    for target in (third, second):
        await first.replies(target.person.name, bot_messages(group)[-1])
        assert (QUESTION in last_text(group), target.person.name in last_text(group)) == (
            True,
            True,
        )
    await first.taps("✅", group)
    assert len((await stage.record())["moves"]) == 1
