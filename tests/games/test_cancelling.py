"""/cancel is one clear thing, and a vote's cards stay true."""

import pytest

from tests.kit.reading import all_text, bot_messages, labels_of, last_text, shows, text_of
from tgbot.rules.clock import HOUR, MINUTE


@pytest.fixture
def admin(stage, sara, group):
    """She does not play, and nobody else is one."""
    group.members |= {sara.id: "member", stage.friends[4].id: "administrator"}
    return stage.friends[4]


async def status(stage):
    return (await stage.record())["status"]


async def votes(*friends):
    for friend in friends:
        await friend.says("/cancel")
        await friend.taps("✅")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("opening", ["/ask", "/guess", "۳ ۵ ۹", "کارت وسطیت زوجه؟", "💡"])
async def test_in_a_wizard_it_closes_that_and_nothing_else(stage, sara, opening, restart):
    await stage.invite(sara)
    await sara.taps_data("solo::0:easy")
    await (sara.takes_hint() if opening == "💡" else sara.says(opening))
    if restart:
        await stage.restart()
    assert "هیچی عوض نشد" in await sara.says("/cancel")
    assert not any(shows(sara.chat, icon) for icon in ("✅", "↩️"))
    assert "❓ سؤال" in sara.buttons
    assert "جمع شد" not in sara.has_seen
    assert "چی رو لغو کنیم" in await sara.says("/cancel")


async def test_a_wizard_whose_turn_has_passed_is_not_what_it_means(stage, admin):
    first, _ = await stage.game(2)
    await first.taps("❓")
    await stage.wait(6 * HOUR + 2)
    assert "لغو بشه؟" in await first.says("/cancel")


@pytest.mark.parametrize("command", ["/resign", "/forgetme"])
async def test_at_a_confirm_card_it_means_never_mind(stage, ali, command):
    await stage.game(2)
    await ali.says(command)
    await stage.restart()
    assert "هیچی عوض نشد" in await ali.says("/cancel")
    assert not shows(ali.chat, "✅")
    assert "لغو بشه؟" in await ali.says("/cancel")


@pytest.mark.parametrize("then", ["/resign", "/start open_", "/settings"])
async def test_a_wizard_is_still_what_it_means_after_something_else_was_opened(stage, then):
    first, _ = await stage.game(2)
    await first.says("۳ ۵ ۹")
    await first.says(then)
    assert "هیچی عوض نشد" in await first.says("/cancel")
    assert not shows(first.chat, "✅")


async def test_never_mind_holds_for_every_card_of_the_move(stage):
    first, _ = await stage.game(2)
    for text in ("۳ ۵ ۹", "۳ ۵ ۱۰"):
        await first.says(text)
    await first.taps("✖️")
    assert not shows(first.chat, "✅")
    assert "لغو بشه؟" in await first.says("/cancel")


async def test_in_a_settings_step_it_leaves_that_step(stage, sara):
    await stage.invite(sara)
    await sara.says("/settings")
    await sara.taps("ساعت سکوت")
    assert "هیچی عوض نشد" in await sara.says("/cancel")
    assert not shows(sara.chat, "☀️")


async def test_a_card_about_a_game_that_has_ended_is_gone_and_not_what_it_means(stage, sara, ali):
    await stage.game(2)
    for friend in (ali, sara):
        await friend.says("/resign")
    await sara.taps("✅")
    assert not shows(ali.chat, "✅")
    assert "چیزی نیست" in await ali.says("/cancel")


async def test_a_card_about_closing_a_lobby_goes_when_its_game_begins(stage, sara, ali):
    await stage.invite(sara, ali)
    await sara.says("/cancel")
    await ali.taps("▶️")
    assert not shows(sara.chat, "✅")
    assert "لغو بشه؟" in await sara.says("/cancel")


async def test_in_a_topic_it_speaks_of_that_topics_lobby(stage, group, admin):
    group.is_forum, group.topics = True, {7: True, 8: True}
    await stage.game(2, thread=7)
    await stage.lobby(1, thread=8)
    assert "کسی که بازش کرده" in await stage.friends[3].says("/cancel", group, 8)


async def test_the_others_are_asked_at_most_three_times_in_a_turn(stage, admin):
    first, second = await stage.game(2)
    for _ in range(3):
        await votes(first)
        await first.taps("✖️ نه")
    await first.says("/cancel")
    assert "۳ بار" in await first.taps("✅")
    await first.says("کارت وسطیت زوجه؟")
    await first.taps("✅")
    await votes(first, second)
    assert await status(stage) == "cancelled"


async def test_a_vote_costs_the_group_one_edit(stage, group, admin):
    first, _ = await stage.game(2)
    await first.says("/cancel", group)
    stage.calls.clear()
    await first.taps("✅", group)
    assert [call.method for call in stage.calls if call.parameters.get("chat_id") == group.id] == [
        "editMessageText"
    ]


async def test_where_it_could_mean_several_things_it_asks_which(stage, sara, ali, group):
    await stage.game(2)
    await stage.lobby(2)
    await stage.invite(ali)
    await ali.says("/cancel")
    assert [label[0] for label in ali.buttons] == ["🚫", "✖", "🚪", "✖"]
    await ali.taps("✖️ جمع کردن")
    await ali.taps("✅")
    assert "این میز جمع شد" in last_text(ali.chat)
    await sara.says("/cancel", group)
    assert [label[0] for label in labels_of(bot_messages(group)[-1])] == ["🚫", "✖", "✖"]
    assert await status(stage) == "running"


async def test_a_lobby_of_ones_own_closes_with_a_reply(stage, sara, group):
    await stage.invite(sara)
    await sara.says("/rules")
    assert "جمع بشه؟" in await sara.says("/cancel")
    await sara.taps("✅")
    assert "جمع شد" in last_text(sara.chat)
    await stage.lobby(1)
    await sara.says("/rules", group)
    assert "جمع شد" in await sara.says("/cancel", group)
    assert not shows(group, "▶️")
    assert "چیزی نیست" in await sara.says("/cancel")


async def test_a_lobby_with_others_in_it_closes_only_once_confirmed(stage, sara, ali, group):
    await stage.lobby(2)
    assert "Ali" in await sara.says("/cancel", group)
    assert "کسی که بازش کرده" in await ali.taps("✅", group)
    await sara.taps("✖️ بی‌خیال", group)
    await sara.taps("✖️ جمع کردن میز", group)
    assert "جمع شد" not in all_text(group)
    await sara.taps("✅", group)
    assert "این میز جمع شد" in all_text(group)


@pytest.mark.parametrize("how", ["resigns", "leaves the group", "is forgotten", "runs out of time"])
async def test_votes_are_counted_again_when_the_one_undecided_goes(stage, group, admin, how):
    await stage.restart(turn_seconds=120)
    first, second, third = await stage.game(3)
    if how == "runs out of time":
        await stage.wait(122)
        await second.asks()
        await third.asks()
    await votes(second, third)
    assert await status(stage) == "running"
    if how == "runs out of time":
        await stage.wait(122)
    elif how == "leaves the group":
        stage.world.leave(first.person, group)
        await stage.settle()
    else:
        await first.says("/resign" if how == "resigns" else "/forgetme")
        await first.taps("✅")
    assert await status(stage) == "cancelled"
    assert f"به خواست {second.person.name}، {third.person.name}" in last_text(group)
    assert not any(shows(friend.chat, "✅") for friend in (first, second, third))


async def test_the_vote_of_someone_who_goes_out_goes_with_them(stage, admin):
    first, second, third, fourth = await stage.game(4)
    await votes(second, third)
    await third.says("/resign")
    await third.taps("✅")
    card, _ = fourth.find("✅")
    assert f"موافق‌ها تا الان: {second.person.name}\n" in text_of(card)
    await second.says("/resign")
    await second.taps("✅")
    assert not shows(first.chat, "✅")
    assert await status(stage) == "running"


async def test_one_no_ends_the_vote_and_its_voters_are_told(stage, group, admin):
    first, second, third = await stage.game(3)
    await second.says("/cancel", group)
    await second.taps("✅", group)
    assert "توی این بازی نیستی" in await stage.friends[3].taps("✖️ نه", group)
    await third.taps("✖️ نه")
    assert "لغو نشد" in last_text(second.chat)
    assert not any(shows(chat, "✅") for chat in (group, first.chat, third.chat))
    await votes(first, third)
    assert await status(stage) == "running"


@pytest.mark.parametrize("how", ["time", "a move"])
async def test_lapsed_votes_are_shown_nowhere(stage, group, admin, how):
    first, second, third = await stage.game(3)
    await stage.wait(HOUR)
    await second.says("/cancel", group)
    await second.taps("✅", group)
    await votes(third)
    if how == "time":
        await stage.wait(6 * HOUR - MINUTE)
        assert shows(group, "✅")
        await stage.wait(2 * MINUTE)
        assert "به‌موقع تأیید نشد" in last_text(third.chat)
    else:
        await first.asks()
    for chat in (group, first.chat, second.chat, third.chat):
        assert "موافق‌ها" not in all_text(chat)
        assert not shows(chat, "✅")
    await stage.wait(MINUTE + 2)
    assert len(bot_messages(group)) == 1


async def test_a_card_that_nobody_answers_expires_too(stage, group, admin):
    await stage.game(2)
    await admin.says("/cancel", group)
    await stage.wait(6 * HOUR + 2)
    assert not shows(group, "✅")


async def test_nobody_without_a_say_can_post_a_card(stage, group, admin):
    first, *_ = await stage.game(3)
    await first.says("/resign")
    await first.taps("✅")
    for friend, why in ((stage.friends[3], "توی این بازی نیستی"), (first, "حذف شدی")):
        assert why in await friend.taps_data(f"cancel:{stage.game_id}:0:", group)
        assert why in await friend.says("/cancel", group)
    assert not shows(group, "✅")


async def test_an_admin_cancels_alone_only_a_game_that_they_do_not_play(stage, sara, group):
    await stage.game(3)
    assert "ادمینی که خودش توی این بازی نیست" in await sara.says("/cancel")
    await sara.taps("✅")
    await sara.plays("/resign")
    assert "حذف شدی" in await sara.taps_data(f"cancel!:{stage.game_id}:0:", group)
    await stage.admin_cancels()
    assert "بازی لغو شد.\nبه خواست نگار" in last_text(group)


async def test_without_a_group_no_admin_is_promised(stage, sara, ali):
    await stage.invite(sara, ali)
    await sara.taps("▶️")
    assert "ادمین" not in await sara.says("/cancel")
    await sara.taps("✅")
    assert not shows(sara.chat, "✅")
    assert await status(stage) == "running"


async def test_an_admin_who_cancelled_can_be_forgotten(stage, sara, group, admin):
    await stage.game(2)
    await admin.says("/cancel", group)
    await admin.taps("✅", group)
    assert "به خواست نگار" in await sara.says("/board")
    await admin.says("/forgetme")
    await admin.taps("✅")
    assert "به خواست ناشناس" in await sara.says("/board")


async def test_telegram_is_asked_once_whether_someone_is_an_admin(stage, group, admin):
    await stage.lobby(2)
    stage.calls.clear()
    assert "جمع بشه؟" in await admin.says("/cancel", group)
    assert len(stage.sent("getChatMember")) == 1
