"""A typed move is for the game replied to; else the one named; else the last shown; else asked."""

import pytest

from tests.kit.reading import bot_messages, buttons_of, last_text, text_of
from tgbot.rules.clock import HOUR
from tgbot.rules.mascots import MASCOTS
from tgbot.ui.language import language
from tgbot.ui.taps import read_tap

GUESS = "۵ ۸ ۹"
OTHER_GAME = "نه بازی‌ای که آخر دیدی"


async def on_turn_in(stage, sara, host_plays_with):
    """A new duel of hers. Returns its id, and its turn card."""
    await stage.invite(sara, host_plays_with)
    await sara.taps("▶️")
    match = next(
        record
        for record in await stage.records()
        if host_plays_with.id in [player["id"] for player in record["players"]]
    )
    if match["players"][0]["id"] != sara.id:
        await host_plays_with.asks()
    await sara.taps_data(f"open:{match['id']}:0:")
    return match["id"], sara.latest


@pytest.fixture
async def games(stage, sara, ali, maryam):
    """She is on turn in both, and the second is the last shown."""
    await sara.says("/start")
    return [await on_turn_in(stage, sara, friend) for friend in (ali, maryam)]


def confirmed_in(friend):
    (tap,) = [read_tap(b["callback_data"]) for b in buttons_of(friend.latest) if "✅" in b["text"]]
    return tap.game


async def test_a_reply_wins_over_a_wizard_left_open_in_another_game(stage, sara, games):
    (first, card), (second, _) = games
    await sara.taps_data(f"ask:{second}:{await turn_of(stage, second)}:")
    await stage.wait(HOUR)
    await sara.replies(GUESS, card)
    assert confirmed_in(sara) == first
    assert OTHER_GAME in sara.sees.splitlines()[0]


async def turn_of(stage, game):
    return next(len(record["moves"]) for record in await stage.records() if record["id"] == game)


async def test_the_game_last_shown_wins_over_an_open_wizard(stage, sara, games):
    (first, _), (second, _) = games
    await sara.taps_data(f"ask:{second}:{await turn_of(stage, second)}:")
    await sara.says("/games")
    await sara.taps_data(f"open:{first}:0:")
    await sara.says(GUESS)
    assert (confirmed_in(sara), OTHER_GAME in sara.sees) == (first, False)


async def test_a_named_opponent_wins_over_the_game_last_shown(sara, games):
    await sara.says("علی کارت وسطیت زوجه؟")
    assert (confirmed_in(sara), OTHER_GAME in sara.sees) == (games[0][0], True)


async def test_a_game_can_be_named_by_its_mascot(sara, games):
    first, card = games[0]
    t = language("fa")
    name = next(name for m in MASCOTS if (name := t(f"mascot.{m}")) in text_of(card))
    await sara.says(f"توی بازی {name}: {GUESS}")
    assert confirmed_in(sara) == first


async def test_a_reply_wins_over_a_name(sara, games):
    await sara.replies("علی کارت وسطیت زوجه؟", games[1][1])
    assert not any("✅" in label for label in sara.buttons)


async def test_an_open_daily_try_takes_nothing_from_the_game_shown_after_it(sara, games):
    await sara.says("/daily")
    await sara.taps("❓")
    await sara.taps_data(f"open:{games[0][0]}:0:")
    await sara.says(GUESS)
    assert confirmed_in(sara) == games[0][0]


async def test_after_a_list_of_games_the_bot_asks(sara, games):
    await sara.taps("❓")
    await sara.says("/games")
    assert "کدوم بازی؟" in await sara.says(GUESS)


async def test_a_reply_to_a_game_that_is_over_moves_in_no_other(sara, games):
    first, card = games[0]
    await sara.taps_data(f"resign!:{first}:0:{sara.id}")
    await sara.replies(GUESS, card)
    assert not any("✅" in label for label in sara.buttons)
    assert "تموم شده" in sara.sees


async def test_an_edit_stays_in_its_cards_game(stage, sara, games):
    (first, _), (second, _) = games
    sent = stage.world.write(sara.person, sara.chat, GUESS)["message"]
    await sara.taps_data(f"open:{first}:0:")
    stage.world.edit(sara.chat, sent["message_id"], "۴ ۸ ۹")
    await stage.settle()
    assert (confirmed_in(sara), "۴، ۸، ۹" in sara.sees) == (second, True)


@pytest.fixture
async def in_a_group(stage, sara):
    """The ids of two of the group's games, in which she is on turn."""
    ids = []
    for _ in range(2):
        await stage.duel_on_turn(sara)
        ids.append(stage.game_id)
    return ids


@pytest.mark.parametrize("command", [f"/guess {GUESS}", "/resign"])
async def test_in_a_group_a_reply_to_a_result_acts_on_no_other_game(
    sara, group, in_a_group, command
):
    await sara.taps_data(f"resign!:{in_a_group[0]}:0:{sara.id}")
    await sara.replies(command, bot_messages(group)[-1])
    assert "تموم شده" in last_text(group)


async def test_in_a_group_the_panels_game_is_the_one_last_shown(sara, group, in_a_group):
    await sara.taps("🕹", group)
    await sara.says(f"/guess {GUESS}", group)
    assert read_tap(sara.find("✅", group)[1]["callback_data"]).game == in_a_group[1]


async def test_a_list_is_no_game_to_be_warned_about(stage):
    first, _ = await stage.game(2)
    await stage.invite(first)
    await first.says("/games")
    assert OTHER_GAME not in await first.says(GUESS)
    assert "✅" in "".join(first.buttons)


async def test_a_reply_to_ones_own_move_is_for_its_game(stage, sara, games):
    (first, _), (second, _) = games
    own = stage.world.write(sara.person, sara.chat, GUESS)["message"]
    await sara.taps_data(f"open:{first}:0:")
    await sara.replies("۴ ۸ ۹", own)
    assert confirmed_in(sara) == second


async def test_the_welcome_is_about_no_game(sara, games):
    welcome = bot_messages(sara.chat)[0]
    assert "🗝" in text_of(welcome)
    await sara.says("/daily")
    await sara.taps_data(f"open:{games[0][0]}:0:")
    await sara.replies(GUESS, welcome)
    assert confirmed_in(sara) == games[0][0]


async def test_cancel_follows_the_message_replied_to(sara, games):
    await sara.replies("/cancel", games[0][1])
    assert confirmed_in(sara) == games[0][0]
