"""The question wizard's value step."""

import re

import pytest

from tests.kit.reading import fa
from tgbot.rules.clock import HOUR


async def reaches_values(player):
    for label in ("❓", "جمع هر سه", "بزرگ‌تر از"):
        await player.taps(label)


@pytest.mark.parametrize(
    "typed",
    [
        "19",
        "۱۹",
        "١٩",
        "نوزده",
        " ۱۹ ",
        "از ۱۹",
        "۸ به‌علاوهٔ ۱۱",
        "۱۹ تا",
        "بزرگتر از ۱۹",
        "بیشتر از 19",
        "greater than 19",
        ">19",
    ],
)
async def test_a_typed_number_is_taken_even_after_a_restart(stage, typed):
    first, _ = await stage.game(2)
    await reaches_values(first)
    await stage.restart()
    assert "«جمع کارت‌هات از ۱۹ بیشتره؟»" in await first.says(typed)
    await first.taps("✅")
    assert len((await stage.record())["moves"]) == 1


async def test_a_number_that_the_table_cannot_make_can_be_typed_again(stage):
    first, _ = await stage.game(2)
    await reaches_values(first)
    assert "نمی‌شه ۹۹ ساخت" in await first.says("99")
    assert "از ۱۹ بیشتره" in await first.says("19")
    assert "از ۱۷ بیشتره" in await first.says("17")


async def test_a_typed_comparison_replaces_the_chosen_one(stage):
    first, _ = await stage.game(2)
    await reaches_values(first)
    assert "«جمع کارت‌هات از ۱۹ کمتره؟»" in await first.says("کمتر از ۱۹")


async def test_the_word_for_nine_means_no_at_a_confirm_card(stage):
    first, _ = await stage.game(2)
    await reaches_values(first)
    assert "از ۹ بیشتره" in await first.says("نه")
    await first.says("19")
    assert "از ۹ بیشتره" not in await first.says("نه!")


async def test_three_cards_typed_there_are_still_a_guess(stage):
    first, _ = await stage.game(2)
    await reaches_values(first)
    assert "۳، ۵، ۹" in await first.says("359")


@pytest.mark.parametrize("way_out", ["✖️", "↩️", "/cancel", "/guess", "the clock"])
async def test_a_number_finishes_no_question_that_was_left(stage, way_out):
    first, second = await stage.game(2)
    await reaches_values(first)
    if way_out == "the clock":
        await stage.wait(6 * HOUR + 2)
        await second.asks()
    else:
        await (first.says if way_out.startswith("/") else first.taps)(way_out)
    assert "جمع کارت‌هات از" not in await first.says("19")


async def test_forgetme_takes_a_half_made_question_too(stage, redis_server):
    first, _ = await stage.game(2)
    await reaches_values(first)
    (key,) = redis_server.client.keys("*draft*")
    assert redis_server.client.ttl(key) > 0
    await first.says("/forgetme")
    await first.taps("✅")
    assert redis_server.client.keys("*draft*") == []


async def test_odd_or_even_needs_no_value(stage):
    first, _ = await stage.game(2)
    for label in ("❓", "وسطی", "فرده؟", "✅"):
        await first.taps(label)
    assert "«کارت وسطیت فرده؟»" in first.sees


async def test_the_examples_in_help_and_rules_are_legal_on_the_readers_table(stage, group):
    first, _ = await stage.game(2)
    assert 7 not in stage.table
    for command, chat in (("/help", None), ("/rules", None), ("/rules", group)):
        examples = re.findall("«([^»]*؟)»", await first.says(command, chat))
        assert examples
        for example in examples:
            assert f"«{example}»" in await first.says(example)
            assert "✅ تأیید، بپرس" in first.buttons
    card = re.search(r"اگه (\d+) روی میزه", await first.says("/rules"))[1]
    assert card in map(fa, stage.table)
