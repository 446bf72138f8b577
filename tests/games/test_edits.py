"""Editing the message behind an open card renews the card, and does nothing else."""

import pytest

from tests.kit.reading import all_text, bot_messages, buttons_of, find_button, labels_of, shows
from tgbot.rules.clock import HOUR
from tgbot.ui.taps import read_tap


@pytest.fixture(params=["private", "group"])
async def typed(request, stage, group):
    """The player on turn has typed a guess. Returns them, the chat, and a way to edit it."""
    first, _ = await stage.game(2)
    chat, prefix = (first.chat, "") if request.param == "private" else (group, "/guess ")
    sent = stage.world.write(first.person, chat, f"{prefix}5 9 10")["message"]
    await stage.settle()

    async def edit(text):
        stage.world.edit(chat, sent["message_id"], text if "/" in text else prefix + text)
        await stage.settle()

    return first, chat, edit


async def guessed(stage):
    return [move["code"] for move in (await stage.record())["moves"]]


async def test_the_latest_words_are_played(stage, typed):
    player, chat, edit = typed
    await edit("4 9 10")
    assert "۵، ۹، ۱۰" not in all_text(chat)
    await player.taps("✅", chat)
    assert await guessed(stage) == [[4, 9, 10]]


@pytest.mark.parametrize("edits", [["4 9 10"], ["4 9 10", "3 9 10"]])
async def test_a_slow_phones_tap_on_the_old_card_plays_nothing(stage, typed, edits):
    player, chat, edit = typed
    old = player.find("✅", chat)
    for words in edits:
        await edit(words)
    await player.presses(*old)
    assert await guessed(stage) == []


async def writes(stage, friend, text, chat=None):
    """Returns a way to edit it."""
    chat = chat or friend.chat
    sent = stage.world.write(friend.person, chat, text)["message"]
    await stage.settle()

    async def edit(words):
        stage.world.edit(chat, sent["message_id"], words)
        await stage.settle()

    return edit


async def test_a_card_that_later_words_led_to_closes_too(stage):
    first, second, _ = await stage.game(3)
    edit = await writes(stage, first, "5 9 10")
    await first.says(second.person.name)
    old = first.find("✅")
    await edit("4 9 10")
    assert not shows(first.chat, "✅")
    await first.presses(*old)
    assert await guessed(stage) == []
    await first.presses(bot_messages(first.chat)[-1], first.find(second.person.name)[1])
    await first.taps("✅")
    assert await guessed(stage) == [[4, 9, 10]]


@pytest.fixture
async def on_turn_twice(stage, sara):
    for _ in range(2):
        await stage.duel_on_turn(sara)


@pytest.mark.usefixtures("on_turn_twice")
@pytest.mark.parametrize("closing", ["an edit", "/cancel"])
async def test_a_groups_choice_of_game_goes_with_its_words(stage, sara, group, closing):
    edit = await writes(stage, sara, "/guess 5 9 10", group)
    assert "کدوم بازی؟" in all_text(group)
    await (edit("/top") if closing == "an edit" else sara.says("/cancel", group))
    assert "کدوم بازی؟" not in all_text(group)


@pytest.mark.usefixtures("on_turn_twice")
async def test_a_move_finished_in_one_game_is_not_offered_in_another(stage, sara):
    await sara.says("/games")
    edit = await writes(stage, sara, "وسطیت زوجه؟")
    for label in (sara.buttons[0], "✅"):
        await sara.taps(label)
    before = bot_messages(sara.chat)
    await edit("وسطیت فرده؟")
    assert bot_messages(sara.chat) == before


async def test_mending_a_line_of_chat_leaves_a_half_made_move_alone(stage):
    first, _ = await stage.game(2)
    edit = await writes(stage, first, "چه خبرا")
    await first.says("وسطیت بزرگتره؟")
    await edit("چه خبرها")
    await first.says(str(stage.table[0]))
    assert "✅" in "".join(first.buttons)


@pytest.mark.parametrize("words", ["ولش کن", "/resign", "/guess@other_bot 4 9 10"])
async def test_words_that_are_no_move_leave_nothing_to_confirm(typed, words):
    _, chat, edit = typed
    await edit(words)
    assert not shows(chat, "✅")


async def test_a_finished_move_is_not_read_again(stage, typed):
    player, chat, edit = typed
    await player.taps("✅", chat)
    before = bot_messages(chat)
    await edit("4 9 10")
    assert (bot_messages(chat), await guessed(stage)) == (before, [[5, 9, 10]])


async def test_any_message_of_this_turn_can_be_edited(stage, typed):
    player, chat, edit = typed
    await player.says("/ask کارت وسطیت زوجه؟")
    await player.says("/resign")
    await player.taps("✖️")
    await edit("4 9 10")
    assert "۵، ۹، ۱۰" not in all_text(chat)
    assert "۴، ۹، ۱۰" in all_text(chat)


async def test_words_that_were_not_understood_can_be_corrected(stage):
    first, _ = await stage.game(2)
    sent = stage.world.write(first.person, first.chat, "بلبل زبانی")["message"]
    await stage.settle()
    stage.world.edit(first.chat, sent["message_id"], "4 9 10")
    await stage.settle()
    await first.taps("✅")
    assert await guessed(stage) == [[4, 9, 10]]


async def test_the_move_that_an_edit_replaced_can_be_chosen_again(stage, typed):
    player, chat, edit = typed
    await edit("/ask کارت وسطیت زوجه؟")
    await edit("/ask وسطیت زوجه یا فرده؟")
    for label in ("زوجه", "✅"):
        await player.taps(label, chat)
    assert len((await stage.record())["moves"]) == 1


async def test_an_edit_stores_nothing_of_someone_who_was_forgotten(
    stage, maryam, group, redis_server
):
    sent = [
        (chat, stage.world.write(maryam.person, chat, text)["message"])
        for chat, text in ((group, "/top"), (maryam.chat, "سلام"))
    ]
    await maryam.says("/forgetme")
    await maryam.taps("✅")
    await stage.wait(HOUR)
    for chat, message in sent:
        stage.world.edit(chat, message["message_id"], "/stats")
    await stage.settle()
    assert redis_server.client.keys(f"*:{maryam.id}") == []


async def test_a_new_message_after_an_edit_is_played(stage, typed):
    player, chat, edit = typed
    await edit("4 9 10")
    await player.says("/guess 3 9 10", chat)
    await player.taps("✅", chat)
    assert await guessed(stage) == [[3, 9, 10]]


async def test_the_edited_card_outlasts_a_look_at_another_wizard(stage, group):
    first, _ = await stage.game(2)
    edit = await writes(stage, first, "/guess 5 9 10", group)
    await edit("/guess 4 9 10")
    for label in ("❓", "✖️"):
        await first.taps(label)
    await first.taps("✅", group)
    assert await guessed(stage) == [[4, 9, 10]]


async def test_a_panel_that_went_on_from_the_old_words_starts_again(stage, group):
    first, _ = await stage.game(2)
    edit = await writes(stage, first, "/guess 5 9", group)
    await first.taps("🕹 با دکمه", group)
    old = first.panel
    await edit("/guess 4 9 10")
    assert "🎯 حدس" in labels_of(first.panel)
    assert "قدیمی" in await first.presses(old, find_button(old, "۱۰"))


async def test_an_edit_that_is_refused_still_takes_the_old_words_back(stage, typed):
    player, chat, edit = typed
    old = player.find("✅", chat)
    await edit("بلا " * 100)
    await player.presses(*old)
    assert await guessed(stage) == []


async def test_a_later_message_does_not_bring_the_old_words_back(stage):
    first, second, third = await stage.game(3)
    edit_guess = await writes(stage, first, "5 9 10")
    edit_name = await writes(stage, first, second.person.name)
    await edit_guess("4 9 10")
    await edit_name(third.person.name)
    assert "۵، ۹، ۱۰" not in first.sees


async def test_an_edit_into_chat_leaves_the_turn_card_its_buttons(stage):
    first, _ = await stage.game(2)
    await (await writes(stage, first, "5 9 10"))("ولش کن")
    assert shows(first.chat, "❓")


@pytest.mark.usefixtures("on_turn_twice")
async def test_a_choice_of_game_is_renewed_though_one_game_has_moved_on(stage, sara):
    await sara.says("/games")
    edit = await writes(stage, sara, "5 9 10")
    await sara.says("/games")
    await sara.taps("🔔")
    await sara.says("/ask وسطیت زوجه؟")
    await sara.taps("✅")
    await edit("4 9 10")
    assert any("4.9.10" in str(message.get("reply_markup")) for message in bot_messages(sara.chat))
    assert not any(
        "5.9.10" in str(message.get("reply_markup")) for message in bot_messages(sara.chat)
    )


async def test_in_a_group_editing_the_command_away_closes_the_card(stage, group):
    first, _ = await stage.game(2)
    await (await writes(stage, first, "/guess 5 9 10", group))("ولش کن")
    assert not shows(group, "✅")


async def test_an_edit_closes_the_moves_cards_in_other_chats(stage, group):
    first, _ = await stage.game(2)
    await first.says("5 9 10")
    await (await writes(stage, first, "/guess 5 9 10", group))("/guess 4 9 10")
    assert (shows(first.chat, "✅"), shows(first.chat, "❓")) == (False, True)


@pytest.mark.usefixtures("on_turn_twice")
async def test_each_choice_of_game_belongs_to_its_own_message(stage, sara):
    await sara.says("/games")
    edit = await writes(stage, sara, "5 9 10")
    of_the_guess = sara.latest
    await sara.says("وسطیت زوجه؟")
    await sara.presses(sara.latest, buttons_of(sara.latest)[0])
    chosen = buttons_of(of_the_guess)[1]
    await sara.presses(of_the_guess, chosen)
    await edit("4 9 10")
    games = {read_tap(b["callback_data"]).game for b in (chosen, sara.find("✅")[1])}
    assert len(games) == 1


@pytest.mark.usefixtures("on_turn_twice")
@pytest.mark.parametrize("choice", [0, 1])
async def test_a_groups_choice_of_game_leaves_no_move_open(sara, group, choice):
    await sara.says("/ask وسطیت زوجه؟", group)
    card = bot_messages(group)[-1]
    await sara.presses(card, buttons_of(card)[choice])
    await sara.taps("✅", group)
    assert "چی رو لغو کنیم" in await sara.says("/cancel", group)
