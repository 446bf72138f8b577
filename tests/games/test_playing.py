import re

import pytest

from tests.kit.reading import all_text, bot_messages, fa, labels_of, last_text, text_of
from tests.kit.stage import WHISPER, wrong
from tgbot.rules.question import table_references


@pytest.mark.parametrize("count", [2, 3, 4])
async def test_a_whole_game_is_won_from_the_notepad_by_buttons_alone(stage, group, count):
    players = await stage.game(count)
    for turn in range(200):
        player, target = players[turn % count], players[(turn + 1) % count]
        if solved := re.search(f"برای {target.person.name} فقط یه کد مونده: (.*)", player.sees):
            await player.taps(f"🔑 {solved[1]}")
            await player.taps("✅")
            break
        await player.asks_something_new(target)
    record = await stage.record()
    assert (record["status"], record["winner"]) == ("finished", players.index(player))
    assert f"🏆 {player.person.name} برنده شد" in last_text(group)
    assert all(f"🔓 {p.person.name}: {fa(*p.code)}" in last_text(group) for p in players)


async def test_each_code_goes_only_to_its_owner(stage, group):
    players = await stage.game(3)
    for player in players:
        assert f"کد تو: {fa(*player.code)}\n🃏 روی میز: {fa(*stage.table)}" in player.has_seen
        assert fa(*player.code) in await player.taps("کد من", group)
        assert fa(*player.code) in await player.says("/hand")
        assert set(re.findall(r"کد تو: ([\d، ]*\d)", player.has_seen)) == {fa(*player.code)}
        others = {fa(*other.code) for other in players if other is not player}
        assert [code for code in others if f": {code}\n" in player.has_seen + "\n"] == []
    assert "کد تو" not in all_text(group)
    assert "توی این بازی نیستی" in await stage.friends[4].taps("کد من", group)


@pytest.mark.usefixtures("every_move")
async def test_a_question_takes_three_taps_in_one_message_and_two_new_ones(stage, group):
    first, second = await stage.game(2)
    card = first.latest["message_id"]
    stage.calls.clear()
    for label in ("وسطی؟", f"بالای {fa(stage.table[1])}", "✅"):
        await first.taps(label)

    assert {call.parameters["message_id"] for call in stage.sent("editMessageText")} == {card}
    assert sorted(c.parameters["chat_id"] for c in stage.sent("sendMessage")) == [
        group.id,
        second.id,
    ]
    answer = "🟢 بله" if second.code[1] > stage.table[1] else "🔴 نه"
    asked = f"«کارت وسطیت از {fa(stage.table[1])} بزرگ‌تره؟»\n{answer}"
    assert asked in last_text(group)
    assert asked.replace("\n", " ") in first.sees
    mentions = [e["user"]["id"] for e in bot_messages(group)[-1]["entities"] if "user" in e]
    assert mentions == [second.id]
    assert "نوبت توئه" in second.sees
    assert "مهلت: ۶ ساعت دیگه، تا ۱۵:۰۰" in second.sees


@pytest.mark.usefixtures("every_move")
async def test_a_relation_leads_to_every_value_the_table_makes(stage, group):
    first, _ = await stage.game(2)
    for label in ("❓", "جمع هر سه", "مساوی"):
        await first.taps(label)
    assert first.numbers == list(table_references(tuple(stage.table)))
    low, middle, high = stage.table[1:]
    total, cards = fa(low + middle + high), " به‌علاوهٔ ".join(map(fa, (high, middle, low)))
    await first.taps(total)
    assert f"{cards} می‌شه {total}" in first.sees
    await first.taps("✅")
    assert f"«جمع کارت‌هات {total} می‌شه؟» ({cards})" in last_text(group)


async def test_back_retraces_every_step_and_cancel_changes_nothing(stage):
    first, second, _ = await stage.game(3)
    steps = []
    for label in ("❓", second.person.name, "وسطی", "مساوی"):
        steps.append(first.buttons)
        await first.taps(label)
        assert {"↩️ بازگشت", "✖️ بی‌خیال"} <= set(first.buttons)
    for earlier in reversed(steps):
        await first.taps("↩️")
        assert first.buttons == earlier
    await first.drafts_question()
    await first.taps("✖️")
    assert "نوبت توئه" in first.sees
    await first.taps("🎯")
    assert "هیچی عوض نشد" in await first.says("/cancel")
    assert (await stage.record())["moves"] == []


async def test_the_card_warns_of_a_repeated_question_and_explains_at_least_one(stage):
    first, second = await stage.game(2)
    await first.drafts_question(subject="یکی از")
    assert "حداقل برای یکی" in first.sees
    assert "قبلاً" not in first.sees
    asked = int(re.search(r"«کارتی داری که از (\d+)", first.sees)[1])
    await first.taps("✅")
    await second.asks()
    await first.drafts_question(subject="یکی از")
    await first.says(str(asked))
    assert "قبلاً ازش پرسیدن" in first.sees
    assert "جوابش رو از همین الان می‌دونی" in first.sees


async def test_free_questions_take_any_number_and_plain_parity(stage, group):
    first, second = await stage.game(2, "هر عددی")
    for label in ("❓", "جمع هر سه", "کوچیک‌تر از", "۳۳", "✅"):
        await first.taps(label)
    for label in ("❓", "وسطی", "فرده؟", "✅"):
        await second.taps(label)
    assert [move["number"] for move in (await stage.record())["moves"]] == [33, 1]
    assert "«کارت وسطیت فرده؟»" in last_text(group)


async def test_a_whispered_answer_reaches_asker_and_target_only(stage, group):
    first, second, third = await stage.game(3, *WHISPER)
    await first.asks(third)
    answer = re.compile("🟢|🔴")
    assert answer.search(first.sees)
    assert answer.search(third.sees)
    assert not answer.search(second.has_seen + await second.says("/board"))
    assert not answer.search(all_text(group) + await third.says("/board", group))


async def test_the_keypad_has_undo_and_warns_before_the_guess(stage):
    first, _ = await stage.game(2)
    for label in ("🎯", "۹", "۴", "⌫", "۳", "۵"):
        await first.taps(label)
    assert "۳، ۵، ۹\n" in first.sees
    assert "اگه غلط باشه حذف می‌شی" in first.sees
    assert (await stage.record())["moves"] == []


async def test_an_impossible_guess_is_flagged_unless_the_notepad_is_turned_down(stage):
    first, second = await stage.game(2)
    assert "حتماً غلطه" in await first.says("/guess ۱ ۱ ۱")
    await first.guesses(second.code)
    first, second = await stage.game(2, "فقط جواب‌ها")
    assert "ممکن" not in first.sees
    assert "حتماً غلطه" not in await first.says("/guess ۱ ۱ ۱")
    await first.taps("✖️")
    await first.asks()
    await second.asks()
    assert re.search("📒 .*\n(🟢|🔴) «کارت وسطیت", first.sees)


async def test_a_wrong_guess_puts_you_out_and_the_last_one_left_wins(stage, group):
    first, second, third = await stage.game(3)
    await first.guesses(wrong(second.code), second)
    assert "غلط بود و حذف شد" in last_text(group)
    await third.says("/start open_")
    await third.taps("📒")
    assert f"حدس غلط: {fa(*sorted(wrong(second.code)))}" in third.sees
    await second.taps("❓")
    assert "وسطی" in second.buttons
    assert "حذف شدی" in await first.taps_data(f"ask:{stage.game_id}:1:")
    await second.taps("✖️")
    await second.guesses(wrong(third.code))
    assert (await stage.record())["winner"] == 2


async def test_stale_doubled_and_out_of_turn_taps_change_nothing(stage):
    first, second = await stage.game(2)
    await first.drafts_question()
    confirm = first.find("✅")
    assert "نوبت تو نیست" in await second.taps_data(confirm[1]["callback_data"])
    await first.presses(*confirm)
    assert "ثبت شده" in await first.presses(*confirm)
    await second.asks()
    assert "قدیمی" in await first.presses(*confirm)
    assert len((await stage.record())["moves"]) == 2


async def test_forged_and_malformed_taps_get_a_reason_and_change_nothing(stage, group):
    first, _ = await stage.game(2)
    game, stranger = stage.game_id, stage.friends[4]
    await stranger.says("/start")
    refusals = {
        "": "نمی‌شناسم",
        "🙂": "نمی‌شناسم",
        f"ask!:{game}:0:1.middle.greater": "نمی‌شناسم",
        f"ask!:{game}:0:1.middle.greater.99.": "ساخته نمی‌شه",
        f"ask!:{game}:0:0.middle.parity.0.n": "حریفی رو انتخاب کنی",
        f"ask:{game}:0:7....": "حریفی رو انتخاب کنی",
        f"guess!:{game}:0:1.3.5": "سه تا عدد",
        f"guess!:{game}:0:1.3.5.12": "سه تا عدد",
        "guess!:nosuchgame:0:1.3.5.9": "پیدا نکردم",
        f"resign!:{game}:0:999": "مال تو نیست",
        f"hint:{game}:0:": "راهنمایی نداره",
        f"review:{game}:0:": "تموم نشده",
        f"page:{game}:0:x": "نمی‌شناسم",
    }
    for data, reason in refusals.items():
        assert reason in await first.taps_data(data), data
    for action in ("hand", "peek", "ask", "rematch", "cancel!"):
        assert "توی این بازی نیستی" in await stranger.taps_data(f"{action}:{game}:0:")
    group.members[stranger.id] = "left"
    for action in ("open", "board", "page", "top", "predict!"):
        assert "عضوش نیستی" in await stranger.taps_data(f"{action}:{game}:0:0")
    elsewhere = stage.add_group(-1002)
    await first.says("/help", elsewhere)
    assert "پیدا نکردم" in await first.taps_data(f"board:{game}:0:", elsewhere)
    for action in ("open", "hand", "turn", "ask", "guess", "hint"):
        await first.taps_data(f"{action}:{game}:0:", group)
    assert "کد تو" not in all_text(group)
    assert (await stage.record())["moves"] == []


async def test_secret_commands_in_a_group_lead_to_the_private_chat(stage, group):
    first, _ = await stage.game(2)
    for command, outcome in (("/games", "بازی در جریان داری"), ("/hand", "کد تو")):
        assert "چت خصوصی" in await first.says(command, group)
        await first.taps("چت خصوصی", group)
        assert outcome in first.sees


async def test_chatter_and_other_bots_commands_get_no_reply(stage, sara, group):
    group.members[stage.world.bot["id"]] = "administrator"
    for text in ("سلام", "۳ ۵ ۹", "/newgame@OtherBot", "/weather", "بزن /newgame"):
        await sara.says(text, group)
    assert bot_messages(group) == []


@pytest.mark.usefixtures("every_move")
async def test_the_board_pages_through_the_whole_history(stage, group):
    first, second = await stage.game(2)
    for _ in range(5):
        await first.asks()
        await second.asks()
    assert "صفحهٔ ۲ از ۲" in await first.says("/board", group)
    assert last_text(group).count("پرسید") == 2
    await stage.friends[4].taps("قبلی‌ها", group)
    assert last_text(group).count("پرسید") == 8
    await first.guesses(second.code)
    assert "برنده شد" in await second.says("/board")


async def test_with_several_games_the_bot_asks_which_and_offers_the_next(stage, sara, ali, group):
    while len(await stage.records()) < 3:
        first, _ = await stage.game(2)
        if first is ali:
            await ali.asks()
    await sara.says("/games")
    await sara.says("/guess 3 5 9")
    assert (sara.sees, sara.buttons[3:]) == ("کدوم بازی؟", ["✖️ بی‌خیال"])
    await sara.taps("بازی")
    assert "دورهمی" in sara.sees
    assert "۳، ۵، ۹" in sara.sees
    await sara.taps("✖️")
    await sara.asks()
    await sara.taps("نوبتت توی")
    assert "نوبت توئه" in sara.sees
    await sara.says("/games")
    assert ["🔔" in label for label in sara.buttons[:3]] == [True, True, False]
    await sara.taps("🔔 ·")
    assert "❓ سؤال" in sara.buttons
    await sara.says("/board", group)
    assert labels_of(bot_messages(group)[-1])[3:] == ["✖️ بی‌خیال"]


async def test_resigning_passes_through_a_card_that_only_its_owner_can_confirm(stage, group):
    first, second, third = await stage.game(3)
    await first.drafts_question(second)
    await third.says("/resign", group)
    assert "مال تو نیست" in await second.taps("✅", group)
    await third.taps("✅", group)
    await first.taps("✅")
    assert [move["kind"] for move in (await stage.record())["moves"]] == ["resign", "ask"]


async def test_a_game_is_cancelled_by_all_its_players_or_by_an_admin(stage, sara, ali, group):
    group.members |= {sara.id: "member", 105: "administrator"}
    await stage.game(2)
    await sara.says("/cancel", group)
    assert "توی این بازی نیستی" in await stage.friends[3].taps("✅", group)
    await sara.taps("✅", group)
    assert "منتظر بقیه" in await sara.taps("✅", group)
    assert (await stage.record())["status"] == "running"
    await ali.taps("✅")
    await stage.game(2)
    await stage.friends[4].says("/cancel", group)
    await stage.friends[4].taps("✅", group)
    assert [(r["status"], r["winner"]) for r in await stage.records()] == [("cancelled", None)] * 2


async def test_playing_on_withdraws_the_votes_to_cancel(stage, sara, group):
    group.members[sara.id] = "member"
    first, second = await stage.game(2)
    await first.says("/cancel", group)
    await first.taps("✅", group)
    agree = second.find("✅", group)
    await first.asks()
    await second.presses(*agree)
    assert (await stage.record())["status"] == "running"


async def test_names_stay_text(stage, sara, ali, group):
    sara.person.name, ali.person.name = "<b>&amp; {code}", "\u202eevil\n/newgame" + "ی" * 40
    first, _ = await stage.game(2)
    await first.asks()
    raw = bot_messages(group)[-1]["text"]
    assert "\u2068<b>&amp; {code}\u2069" in raw
    assert f"\u2068evil /\u2060newgame{'ی' * 6}…\u2069" in raw


async def test_rules_help_and_privacy_fit_a_phone_screen_or_two(sara, group):
    for chat in (group, sara.chat):
        for command, heading in (("/rules", "قوانین"), ("/help", "راهنما"), ("/privacy", "حریم")):
            await sara.says(command, chat)
            page = text_of(bot_messages(chat)[-1])
            assert heading in page
            assert len(page) < 1000
