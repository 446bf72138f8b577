"""Statistics, ratings, settings, languages and being forgotten."""

import re

from tests.kit.reading import all_text, bot_messages, labels_of, last_text, text_of
from tests.kit.stage import wrong
from tgbot.rules.clock import DAY


async def win(stage, winner, questions=0):
    first, second = await stage.game(2)
    loser = second if first is winner else first
    if first is loser:
        await loser.asks()
    for _ in range(questions):
        await winner.asks()
        await loser.asks()
    await winner.guesses(loser.code)


async def test_stats_count_each_result_once(stage, sara, ali):
    await win(stage, ali)
    await win(stage, sara, questions=1)
    await win(stage, sara, questions=2)
    winning_tap = [call.result for call in stage.sent("getUpdates") if call.result][-1][-1]
    stage.world.updates.repeat(winning_tap)
    await sara.taps_data(winning_tap["callback_query"]["data"])
    assert (
        "بازی: ۳\n🏆 برد: ۲\n🔥 برد پشت هم: ۲ (رکورد: ۲)\n❓ میانگین سؤال تا برد: ۱٫۵"
        in await sara.says("/stats")
    )
    assert "برد: ۱\n🔥 برد پشت هم: ۰ (رکورد: ۱)" in await ali.says("/stats")


async def test_the_table_ranks_three_players_by_how_they_finished(stage, sara, group):
    first, second, third = await stage.game(3)
    await first.guesses(wrong(second.code), second)
    await second.guesses(third.code)
    rows = re.findall(r"[🥇🥈🥉] (\w+): (\d+) ", await sara.says("/top", group))
    assert [name for name, _ in rows] == [p.person.name for p in (second, third, first)]
    assert int(rows[0][1]) > 1000 > int(rows[2][1])


async def test_the_monthly_table_turns_over_with_the_solar_hijri_month(stage, sara, ali, group):
    await win(stage, sara)
    await stage.wait(15 * DAY)
    assert "دی ۱۴۰۴" in await sara.says("/top", group)
    assert "🥇 سارا" in last_text(group)
    await stage.wait(DAY)
    await win(stage, ali)
    assert re.search("بهمن ۱۴۰۴\n\n🥇 Ali.*۱ برد از ۱ بازی", await sara.says("/top", group))
    await sara.taps("از اول تا حالا", group)
    assert last_text(group).count("۱ برد از ۲ بازی") == 2


async def test_admins_set_the_defaults_of_new_games(stage, sara, ali, group):
    assert "فقط دست ادمین‌ها" in await ali.says("/settings", group)
    await sara.says("/settings", group)
    assert "فقط دست ادمین‌ها" in await ali.taps("سریع", group)
    await sara.taps("⚙️", group)
    assert "فقط دست ادمین‌ها" in await ali.taps("از همه ۶ تا", group)
    await sara.taps("از همه ۶ تا", group)
    assert "Europe/Paris" in await sara.says("/settings  paris ", group)
    assert "نمی‌شناسم" in await sara.says("/settings ../../etc/passwd", group)
    await stage.game(2)
    assert (await stage.record())["rules"]["deck"] == "even"


async def test_a_user_and_a_group_each_have_their_language(stage, sara, ali, group):
    await stage.game(2)
    await ali.says("/language")
    await ali.taps("English")
    assert "Your code: " in await ali.says("/hand")
    assert stage.world.state.commands[str(ali.id)][0]["description"] == "Start"
    assert "کد تو" in await sara.says("/hand")
    assert "Your code" in await ali.taps("کد من", group)
    assert "ادمین‌ها" in await ali.says("/language", group)
    await sara.says("/language", group)
    await sara.taps("English", group)
    assert "Turn order" in await ali.says("/board", group)


async def test_forgetme_leaves_no_trace_of_the_user(stage, sara, ali, group, redis_server):
    ali.person.name = "Aliakbar"
    await win(stage, ali)
    await sara.taps("یه دست دیگه", group)
    other_group = stage.add_group(-1002)
    await stage.game(3, chat=other_group)
    await ali.says("/forgetme")
    await ali.taps("✖️")
    assert "برد: ۱" in await ali.says("/stats")
    await ali.says("/forgetme")
    await ali.taps("✅")
    for _ in range(2):
        await stage.wait(3)

    assert "ناشناس تسلیم شد" in all_text(other_group)
    for record in await stage.records():
        assert [p["name"] for p in record["players"] if p["id"] in (0, ali.id)] == [""]
    for key in redis_server.client.scan_iter():
        assert not key.endswith(b":102")
        if redis_server.client.type(key) == b"string":
            assert not re.search(rb"Aliakbar|[\":\[,]102[\",\]}]", redis_server.client.get(key)), (
                key
            )
    await sara.taps_data(f"board:{(await finished(stage))}:0:", group)
    assert "ناشناس برنده شد" in text_of(sara.panel)
    assert "هنوز بازی‌ای رو تموم نکردی" in await ali.says("/stats")


async def finished(stage):
    return next(record["id"] for record in await stage.records() if record["status"] == "finished")


async def test_the_tables_show_a_players_new_name(stage, sara, group):
    first, second = await stage.game(2)
    await first.guesses(second.code)
    sara.person.name = "سارا جون"
    assert "سارا جون" in await sara.says("/top", group)
    await sara.taps("از اول تا حالا", group)
    assert "سارا جون" in last_text(group)


async def test_a_cancelled_game_counts_nowhere_but_keeps_its_history(stage, sara, group):
    first, _ = await stage.game(2)
    before = [await sara.says(command, group) for command in ("/top", "/stats")]
    await first.asks()
    await sara.says("/cancel", group)
    await sara.taps("✅", group)
    assert [await sara.says(command, group) for command in ("/top", "/stats")] == before
    assert "پرسید" in await sara.says("/board", group)


async def test_settings_open_on_three_presets_with_the_rest_behind(stage, sara, group):
    await sara.says("/settings", group)
    assert len(labels_of(bot_messages(group)[-1])) == 5
    await sara.taps("مکاتبه‌ای", group)
    first_page = labels_of(bot_messages(group)[-1])
    assert "🔘 مکاتبه‌ای: نوبتی ۲۴ ساعت" in first_page
    await sara.taps("⚙️", group)
    assert "🔘 ۲۴ ساعت" in labels_of(bot_messages(group)[-1])
    await sara.taps("↩️", group)
    assert [labels_of(message) for message in bot_messages(group)] == [first_page]
    await stage.game(2)
    assert (await stage.match()).options.turn_seconds == DAY


async def test_stats_and_the_review_agree_on_accuracy(stage, group):
    first, second = await stage.game(2)
    await first.asks_something_new(second)
    await second.plays("کارت وسطیت از ۱۱ بزرگ‌تره؟")
    await first.guesses(second.code)
    for player, percent, square in ((first, "۱۰۰٪", "🟩"), (second, "۰٪", "🟥")):
        await first.taps("مرور بازی", group)
        assert f"{player.person.name}: دقت {percent}" in first.has_seen
        assert f"۱ بازی آخر: {percent}\n{square}" in await player.says("/stats")
