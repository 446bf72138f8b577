"""Whatever changes a player's position reaches them in private, as a new message."""

import pytest

from tests.kit.reading import bot_messages, last_text, live_labels, shows, text_of
from tests.kit.stage import wrong
from tgbot.playground.errors import ApiError, too_many_requests
from tgbot.rules.clock import DAY, HOUR
from tgbot.store.queues.sent import MOST_LIVE


def notifications(stage, friend):
    sent = stage.sent("sendMessage", "sendPhoto")
    return [call.parameters for call in sent if call.parameters["chat_id"] == friend.id]


def was_told(stage, friend, words):
    """By a new message, which is the last in their chat."""
    told = notifications(stage, friend)
    return bool(told) and words in last_text(friend.chat)


async def test_a_miss_is_told_with_its_warning_and_the_second_as_being_out(stage):
    await stage.restart(turn_seconds=120)
    first, second, third = await stage.game(3)
    await stage.wait(122)
    assert "نوبتت سوخت. اگه نوبت بعدیت هم بسوزه حذف می‌شی" in last_text(first.chat)
    assert not shows(first.chat, "❓")
    await second.asks()
    await third.asks()
    assert "این یکی هم بسوزه حذف می‌شی" in first.sees
    assert "بسوزه" not in second.has_seen
    await stage.wait(122)
    assert "از این بازی حذف شدی" in last_text(first.chat)
    assert not shows(first.chat, "❓")


@pytest.mark.parametrize("how", ["a wrong guess", "resigning in the group", "leaving the group"])
async def test_being_out_is_told(stage, group, how):
    first, second, _ = await stage.game(3)
    stage.calls.clear()
    if how == "a wrong guess":
        await first.guesses(wrong(second.code), second)
    elif how == "leaving the group":
        stage.world.leave(first.person, group)
        await stage.settle()
    else:
        await first.says("/resign", group)
        await first.taps("✅", group)
    assert was_told(stage, first, "از این بازی حذف شدی")
    assert not shows(first.chat, "❓")


@pytest.mark.parametrize("how", ["برنده شد", "تسلیم شد", "لغو شد", "بی‌برنده"])
async def test_every_ending_is_told_to_every_player(stage, group, how):
    first, second = await stage.game(2)
    stage.calls.clear()
    if how == "برنده شد":
        await first.guesses(second.code)
    elif how == "بی‌برنده":
        for _ in range(3):
            await stage.wait(15 * HOUR)
    elif how == "لغو شد":
        await stage.admin_cancels()
    else:
        await second.says("/resign", group)
        await second.taps("✅", group)
    for player in (first, second):
        assert was_told(stage, player, how)
        assert not shows(player.chat, "❓")


async def test_a_player_who_is_out_hears_the_result(stage):
    first, second, third = await stage.game(3)
    await first.guesses(wrong(second.code), second)
    await second.guesses(third.code)
    assert f"{second.person.name} برنده شد" in last_text(first.chat)


async def test_every_card_of_a_turn_loses_its_buttons_even_across_a_restart(stage):
    first, _ = await stage.game(2)
    await stage.wait(5 * HOUR)
    await first.says("۳ ۵ ۹")
    await stage.restart()
    await first.says("کارت وسطیت زوجه؟")
    await first.taps("✅")
    assert not any(shows(first.chat, icon) for icon in "❓🎯✅")


async def test_a_wizard_that_grew_from_a_choice_of_games_loses_its_buttons_too(stage, sara):
    await sara.says("/start")
    for level in ("آسون", "متوسط"):
        await sara.plays_computer(level)
    await sara.says("/games")
    assert "کدوم بازی" in await sara.says("۳ ۵ ۹")
    await sara.taps(sara.buttons[0])
    assert shows(sara.chat, "✅")
    await stage.wait(6 * HOUR + 2)
    assert not shows(sara.chat, "✅")


@pytest.mark.parametrize("below", ["/games", "/board", "/start open_"])
async def test_a_move_made_on_an_older_card_still_has_the_last_word(stage, below):
    first, second = await stage.game(2)
    await first.drafts_question()
    confirm = first.find("✅")
    await first.says(below)
    await stage.restart()
    await first.presses(*confirm)
    assert f"نوبت: {second.person.name}\n" in last_text(first.chat)


async def test_a_flood_of_cards_costs_a_bounded_number_of_edits(stage):
    first, _ = await stage.game(2)
    for _ in range(MOST_LIVE + 5):
        await first.says("۳ ۵ ۹")
    stage.calls.clear()
    await stage.wait(6 * HOUR + 2)
    stripped = [call.parameters["message_id"] for call in stage.sent("editMessageReplyMarkup")]
    assert stripped == [m["message_id"] for m in bot_messages(first.chat)[-MOST_LIVE - 1 : -1]]


@pytest.mark.parametrize(
    ("faults", "is_removed"),
    [([too_many_requests(1)], True), ([ApiError(502, "Bad Gateway")] * 9, False)],
)
async def test_buttons_that_cannot_be_removed_hold_up_no_news(stage, faults, is_removed):
    first, second = await stage.game(2)
    faults = list(faults)
    stage.emulator.fault = lambda call: (
        faults.pop() if faults and call.method == "editMessageReplyMarkup" else None
    )
    await stage.wait(6 * HOUR + 2)
    assert shows(first.chat, "❓") is not is_removed
    await second.asks()
    assert "نوبت توئه" in last_text(first.chat)


@pytest.mark.parametrize("in_group", [True, False])
@pytest.mark.parametrize("how", ["۲۴ ساعت گذشت", "این میز جمع شد"])
async def test_a_lobbys_end_is_told(stage, sara, ali, group, in_group, how):
    await (stage.lobby(2) if in_group else stage.invite(sara, ali))
    stage.calls.clear()
    if how == "این میز جمع شد":
        await sara.taps("✖️ جمع", group if in_group else None)
        await sara.taps("✅", group if in_group else None)
    else:
        await stage.wait(DAY + 2)
    assert all(was_told(stage, friend, how) for friend in (sara, ali))
    assert not shows(ali.chat, "🚪")


async def test_friends_coming_to_an_invitation_and_going_are_told(stage, sara, ali):
    link = await stage.invite(sara)
    stage.calls.clear()
    await ali.presses({}, {"url": link})
    assert was_told(stage, sara, "Ali نشست سر میز")
    assert live_labels(sara.chat).count("▶️ شروع بازی") == 1
    await ali.taps("🚪")
    assert "Ali از سر میز بلند شد" in last_text(sara.chat)
    assert "دیگه سر این میز نیستی" in last_text(ali.chat)
    await ali.presses({}, {"url": link})
    assert "سر میز (۲ از ۴)" in last_text(ali.chat)


async def test_someone_who_keeps_coming_and_going_stops_ringing_the_host(stage, sara, ali):
    link = await stage.invite(sara)
    stage.calls.clear()
    for _ in range(8):
        await ali.presses({}, {"url": link})
        await ali.taps("🚪")
    assert len(notifications(stage, sara)) == 7
    assert "سر میز (۱ از ۴)" in last_text(sara.chat)


async def test_a_seat_given_up_in_the_group_is_not_left_standing_in_private(stage, ali, group):
    await stage.lobby(2)
    await ali.taps("🚪", group)
    assert "دیگه سر این میز نیستی" in last_text(ali.chat)


@pytest.mark.parametrize(("clock", "silent"), [("۲ دقیقه", None), ("۱ ساعت", True)])
@pytest.mark.usefixtures("every_move")
async def test_a_clock_that_runs_through_the_night_makes_a_sound(stage, group, clock, silent):
    await stage.wait_until("2026-01-06T00:15+03:30")
    first, second = await stage.game(2, clock)
    stage.calls.clear()
    await first.asks()
    assert [told.get("disable_notification") for told in notifications(stage, second)] == [silent]
    assert [told.get("disable_notification") for told in notifications(stage, group)] == [True]


async def test_being_forgotten_is_the_last_thing_said(stage, ali):
    await stage.game(2)
    await ali.says("/forgetme")
    await ali.taps("✅")
    assert "اطلاعاتت پاک شد" in text_of(bot_messages(ali.chat)[-1])


async def test_which_of_two_namesakes_left_is_told(stage, sara, ali, maryam):
    maryam.person.name = "Ali"
    await stage.invite(sara, ali, maryam)
    await maryam.taps("🚪")
    assert "Ali ۲ از سر میز بلند شد" in last_text(sara.chat)
