"""What the bot has said stays true, and what matters is said."""

import pytest

from tests.kit.duels import players_of, running
from tests.kit.modes import begun
from tests.kit.reading import all_text, bot_messages, labels_of, last_text, shows, text_of
from tgbot.rules.clock import HOUR
from tgbot.rules.votes import vote_seconds

VOTE = "رأی‌گیری لغو"


@pytest.fixture
async def voting(stage, group):
    """Both play in their panels. The second has voted to cancel."""
    first, second = await stage.game(2)
    for player in (first, second):
        await player.taps("🕹", group)
    await second.taps_panel("📜", "🚫", "✅")
    return first, second


async def test_an_opponent_in_a_panel_sees_a_vote_and_can_agree(stage, voting):
    first, _ = voting
    assert VOTE in text_of(first.panel)
    await first.taps_panel(VOTE, "✅")
    assert (await stage.record())["status"] == "cancelled"


async def test_a_voter_in_a_panel_is_told_when_a_move_ends_the_vote(voting):
    first, second = voting
    await first.plays("کارت وسطیت زوجه؟")
    assert "رأی‌های لغو باطل شد" in text_of(second.panel)
    assert "رأی‌های لغو باطل شد" in second.has_seen
    assert VOTE not in "".join(labels_of(second.panel))


async def test_a_vote_that_lapses_leaves_every_panel(stage, voting):
    await stage.wait(vote_seconds(6 * HOUR) + 1)
    assert ["به‌موقع تأیید نشد" in text_of(player.panel) for player in voting] == [True, True]


async def test_a_spectators_panel_follows_the_game_and_goes_with_it(stage, maryam, group):
    first, second = await stage.game(2)
    await maryam.taps("🕹", group)
    before = text_of(maryam.panel)
    await first.asks()
    assert text_of(maryam.panel) != before
    await second.guesses(first.code)
    assert not any("🔮" in label for panel in maryam.only_sees() for label in labels_of(panel))


@pytest.mark.parametrize("place", ["private", "group"])
async def test_a_resign_card_ends_with_its_game(stage, group, place):
    first, second = await stage.game(2)
    chat = second.chat if place == "private" else group
    await second.says("/resign", chat)
    assert shows(chat, "✅")
    await first.guesses(second.code)
    assert not shows(chat, "✅")


@pytest.mark.parametrize("place", ["private", "group"])
async def test_a_card_that_says_resigning_is_free_ends_with_the_first_move(stage, group, place):
    first, _ = await stage.game(2)
    chat = first.chat if place == "private" else group
    assert "امتیازت عوض نمی‌شه" in await first.says("/resign", chat)
    card = bot_messages(chat)[-1]["message_id"]
    await first.plays("کارت وسطیت زوجه؟")
    assert labels_of(chat.messages[card]) == []


async def test_cancel_in_a_group_closes_a_move_begun_in_private(stage, group):
    first, _ = await stage.game(2)
    await first.says("۳ ۵ ۹")
    assert "اون حرکت رو بستم" in await first.says("/cancel", group)
    assert not shows(first.chat, "✅")
    assert shows(first.chat, "❓")


async def test_a_vote_leaves_a_half_made_move_in_its_panel(stage, group):
    first, second = await stage.game(2)
    await first.taps("🕹", group)
    await first.taps_panel("🎯", "۵")
    before = first.panel
    await second.says("/cancel")
    await second.taps("✅")
    assert first.panel == before


@pytest.mark.parametrize("opening", ["/guess ۳ ۵ ۹", "/ask کارت وسطیت", "🕹"])
async def test_cancel_in_a_group_closes_a_half_made_move(stage, group, opening):
    first, _ = await stage.game(2)
    if opening == "🕹":
        await first.taps("🕹", group)
        await first.taps_panel("❓", "وسطی")
    else:
        await first.says(opening, group)
    await first.says("/cancel", group)
    assert "بی‌برنده لغو بشه" not in all_text(group)
    assert not shows(group, "✅")
    assert "بی‌برنده لغو بشه" in await first.says("/cancel", group)


async def test_the_others_are_told_who_resigned(stage):
    first, second, third = await stage.game(3)
    await third.says("/resign")
    await third.taps("✅")
    for other in (first, second):
        assert f"{third.person.name} تسلیم شد" in other.has_seen


async def test_a_second_daily_says_that_today_is_played(sara):
    await sara.says("/start")
    await sara.plays_daily()
    assert (await sara.says("/daily")).startswith("کد امروزت رو بازی کردی")


async def test_an_entrant_who_has_left_is_not_said_to_be_in_the_tournament(stage, ali, group):
    await begun(stage, 5)
    assert "توی یه مسابقه" in await ali.says("/games")
    await ali.taps("🚪", group)
    await ali.taps("✅", group)
    assert "توی یه مسابقه" not in await ali.says("/games")


async def test_an_unrated_tournament_game_says_so_and_that_it_counts_in_the_table(stage):
    await begun(stage, 4)
    leaver, other = players_of(stage, (await running(stage))[0])
    await leaver.says("/resign")
    await leaver.taps("✅")
    assert "امتیاز نداشت" in other.has_seen
    assert "توی جدول مسابقه حساب شد" in other.has_seen


async def test_an_unknown_place_at_the_zone_step_is_called_one(sara):
    await sara.says("/settings")
    await sara.taps("🌍")
    assert "این‌جا رو نمی‌شناسم" in await sara.says("ناکجاآباد")


async def test_a_picker_goes_once_it_is_used(stage, sara):
    for _ in range(2):
        await stage.game(2)
    assert "کدوم بازی؟" in await sara.says("/board")
    await sara.taps(sara.buttons[0])
    assert "کدوم بازی؟" not in sara.has_seen


async def test_a_prompt_to_start_the_bot_goes_once_it_is_started(stage, ali, group):
    await stage.lobby(1)
    assert "خصوصی" in await ali.says("/join", group)
    await ali.presses(bot_messages(group)[-1], ali.find("🙋", group)[1])
    assert "خصوصی" not in all_text(group)
    assert "Ali" in last_text(group)


async def test_a_move_half_made_in_private_does_not_freeze_the_panel(stage, group):
    first, second = await stage.game(2)
    await first.taps("🕹", group)
    await first.taps("❓")
    await second.says("/cancel")
    await second.taps("✅")
    assert VOTE in text_of(first.panel)


async def test_a_panel_on_the_history_goes_with_its_game(stage, maryam, group):
    first, second = await stage.game(2)
    await maryam.taps("🕹", group)
    await maryam.taps_panel("📜")
    await first.guesses(second.code)
    assert not any("هنوز کسی حرکتی نکرده" in text_of(panel) for panel in maryam.only_sees())


async def test_cancel_does_not_claim_to_close_a_move_that_is_closed(stage, group):
    first, _ = await stage.game(2)
    await first.says("/guess ۳ ۵ ۹", group)
    await first.taps("✖️", group)
    assert "بی‌برنده لغو بشه" in await first.says("/cancel", group)
