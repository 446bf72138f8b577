"""What a player is shown for a typed move. The stage's first table is 6, 8, 11, 11."""

import pytest

from tests.kit.reading import fa
from tests.kit.stage import wrong


async def asked(stage):
    (move,) = (await stage.record())["moves"]
    return move["subject"], move["relation"]


async def test_two_readings_get_a_choice_and_then_the_confirm_card(stage):
    first, _ = await stage.game(2)
    assert "منظورت کدومه" in await first.says("وسطیت زوجه یا فرده؟")
    assert not any("✅" in label for label in first.buttons)
    await first.taps("فرده")
    assert "«کارت وسطیت فرده؟»" in first.sees
    await first.taps("✅")
    assert await asked(stage) == ("middle", "parity")


async def test_the_same_question_in_other_words_says_so(stage):
    first, _ = await stage.game(2)
    card = await first.says("همه کارتات از ۵ بیشتره؟")
    assert ("همون سؤال خودته" in card, "برعکس" in card) == (True, False)
    await first.taps("✅")
    assert await asked(stage) == ("lowest", "greater")


async def test_a_value_that_the_table_lacks_is_asked_the_other_way_round_and_says_so(stage):
    first, _ = await stage.game(2)
    card = await first.says("وسطیت از ۷ بیشتره؟")
    assert ("«کارت وسطیت از ۸ کوچیک‌تره؟»" in card, "برعکس" in card) == (True, True)
    await first.taps("↩️")
    await first.taps("۶")
    assert "برعکس" not in first.sees


async def test_a_refusal_names_no_number_that_was_not_typed(stage):
    first, _ = await stage.game(2)
    refusal = await first.says("جمعشون حداقل ۴۰ هست؟")
    assert ("نمی‌شه پرسید" in refusal, "۳۹" in refusal) == (True, False)


async def test_a_stray_word_keeps_the_comparison_and_the_number(stage):
    first, _ = await stage.game(2)
    await first.says("سلام داداش از ۸ بیشتره؟")
    await first.taps("وسطی")
    assert "«کارت وسطیت از ۸ بزرگ‌تره؟»" in first.sees


async def test_the_example_of_a_refusal_can_be_asked(stage):
    first, _ = await stage.game(2)
    refusal = await first.says("وسطیت چنده؟")
    assert "بله یا نه" in refusal
    await first.says(refusal.partition("«")[2].partition("»")[0])
    await first.taps("✅")
    assert await asked(stage) == ("middle", "greater")


async def test_someone_who_is_out_is_not_asked_and_nor_is_anyone_else(stage):
    first, second, third = await stage.game(3)
    await first.guesses(wrong(second.code), second)
    assert "حذف شده" in await second.says(f"{first.person.name} جون وسطیت زوجه؟")
    assert "حریفت نیست" in await second.says("نگار ۳ ۵ ۹")
    assert f"از {third.person.name} می‌پرسی" in await second.says("وسطیت زوجه؟")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("نه، ۱۷", "از ۱۷ بیشتره"),
        *((no, "نوبت توئه") for no in ("نه", "نه بابا", "نه نه نه", "no", "خیر، ممنون")),
        *((yes, "فقط با دکمهٔ ✅") for yes in ("بله", "آره داداش", "تایید")),
    ],
)
async def test_yes_or_no_at_a_confirm_card_is_no_number(stage, text, shown):
    first, _ = await stage.game(2)
    await first.says("جمع کارتات از ۱۹ بیشتره؟")
    assert shown in await first.says(text)


async def test_a_guess_can_be_typed_a_card_at_a_time(stage):
    first, second = await stage.game(2)
    await first.taps("🎯")
    for card in second.code:
        await first.says(fa(card))
    await first.taps("✅")
    assert "برنده" in first.has_seen or "بردی" in first.has_seen


async def test_a_table_card_is_read_on_each_games_own_table(stage, sara):
    tables = []
    for _ in range(2):
        await stage.duel_on_turn(sara)
        tables.append(stage.table)
    assert tables[0][0] != tables[1][0]
    await sara.says("/games")
    assert "کدوم بازی" in await sara.says("وسطیت از کارت اول میز بیشتره؟")
    choices, cards = sara.latest, []
    for (button,) in choices["reply_markup"]["inline_keyboard"][:2]:
        await sara.taps_data(button["callback_data"])
        cards.append(sara.sees)
    assert all(any(f"از {fa(table[0])} بزرگ‌تره" in card for card in cards) for table in tables)


@pytest.mark.parametrize(("move", "shown"), [("وسطیت زوجه؟", "وسطیت زوجه"), ("۳ ۵ ۹", "۳، ۵، ۹")])
async def test_a_typed_name_aims_the_move_that_is_open(stage, move, shown):
    first, second, third = await stage.game(3)
    await first.says(move)
    for target in (third, second):
        card = await first.says(f"👤 {target.person.name}")
        assert (shown in card, target.person.name in card) == (True, True)
        assert any("✅" in label for label in first.buttons)


async def test_a_name_chooses_among_games(stage, sara):
    for players in (2, 3):
        for player in await stage.game(players):
            if player is sara:
                break
            await player.says(f"{sara.person.name} وسطیت زوجه؟")
            await player.taps("✅")
    rival = stage.friends[2].person.name
    assert f"از {rival} می‌پرسی" in await sara.says(f"{rival} وسطیت زوجه؟")


async def test_the_bots_own_username_names_nobody(stage):
    first, _ = await stage.game(2)
    assert "«کارت وسطیت زوجه؟»" in await first.says("@breakthecodebot وسطیت زوجه؟")


@pytest.mark.parametrize("question", ["وسطیت زوج نیست؟", "وسطیت زوجه یا فرده؟"])
async def test_typing_goes_on_from_a_choice(stage, question):
    first, _, third = await stage.game(3)
    assert "منظورت" in await first.says(f"{third.person.name} {question}")
    assert f"از {third.person.name} می‌پرسی" in await first.says("وسطیت فرده")
