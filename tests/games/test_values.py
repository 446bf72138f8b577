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


@pytest.mark.parametrize(
    ("taps", "typed", "shown"),
    [
        ((), "بیشتر از ۱۹", "از ۱۹ بیشتره"),
        (("فرده؟",), "زوجه", "جمع کارت‌هات زوجه"),
        (("فرده؟",), "۱۹", "بپرس: "),
        (("بزرگ‌تر از",), "کمتر", "جمع کارت‌هاش کوچیک‌تر از"),
        (("کوچیک‌تر از",), "بیشتر", "جمع کارت‌هاش بزرگ‌تر از"),
        (("بزرگ‌تر از",), "/ask 19", "از ۱۹ بیشتره"),
    ],
)
async def test_typing_keeps_the_opponent_and_the_cards_already_chosen(stage, taps, typed, shown):
    first, second, _ = await stage.game(3)
    for label in ("❓", second.person.name, "جمع هر سه", *taps):
        await first.taps(label)
    assert shown in await first.says(typed)
    assert second.person.name in first.sees


@pytest.mark.parametrize("named", [1, 2])
async def test_a_name_before_the_number_says_whom_to_ask(stage, named):
    players = await stage.game(3)
    for label in ("❓", players[1].person.name, "جمع هر سه", "بزرگ‌تر از"):
        await players[0].taps(label)
    name = players[named].person.name
    assert f"از {name} می‌پرسی:\n«جمع کارت‌هات از ۱۹" in await players[0].says(f"{name} ۱۹")


async def test_opening_another_game_drops_the_half_made_question(sara):
    await sara.says("/start")
    await sara.plays_computer("آسون")
    await sara.says("/lesson")
    await sara.taps("بعدی")
    await reaches_values(sara)
    await sara.says("/games")
    await sara.taps("ربات آسون")
    assert "جمع کارت‌هات از ۹" not in await sara.says("بیشتر از ۹")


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
