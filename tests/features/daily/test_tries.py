"""The daily code in a private chat. The stage begins on Monday 15 Dey, at nine in the morning."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.kit.friend import ANY_QUESTION
from tests.kit.reading import INVISIBLE, bot_messages, fa, live_labels, shows, text_of
from tests.kit.stage import Stage
from tgbot.rules.clock import DAY, HOUR
from tgbot.store.backup.operations import back_up, restore


async def test_a_try_from_the_welcome_to_its_result(stage, sara):
    await sara.says("/start")
    await sara.taps("کد روز")
    assert "یه حدس" in sara.has_seen
    await sara.taps("❓")
    assert not shows(sara.chat, "💡")
    await sara.taps("✖️")
    before = len(bot_messages(sara.chat))
    await sara.asks()
    await sara.asks(subject="جمع هر سه")
    assert len(bot_messages(sara.chat)) == before, "the one card is edited"
    assert "امتیاز" not in sara.sees, "it would tell of par, and so of the code"
    (record,) = await stage.tries()
    await sara.guesses(record["code"])
    assert record["par"] == 7
    for line in (
        "🟥🟥🔓",
        "۱۳ امتیاز، با ۲ سؤال، دقت ۲٪",
        "حدود ۷ تا سؤال",
        "پشت هم: ۱",
        "اولین نفری",
    ):
        assert line in sara.sees
    assert not shows(sara.chat, "❓")
    assert await stage.records() == []
    assert await sara.says("/stats") == "📊 آمار سارا\n\n🗝 کد روز: ۱ روز پشت هم"


async def test_its_record(stage, sara):
    await sara.says("/daily")
    assert [(r["status"], r["points"]) for r in await stage.tries()] == [("running", 0)]
    record = await sara.plays_daily(1)
    asked, guessed = record.pop("moves")
    assert list(asked) == ["kind", "subject", "relation", "plus", "minus", "answer"]
    assert guessed == {"kind": "guess", "code": record.pop("code"), "right": True}
    assert len(record.pop("table")) == 4
    assert record == {
        "day": "2026-01-05",
        "player": 101,
        "status": "solved",
        "par": 7,
        "points": 14,
    }


async def test_everybody_has_one_table_their_own_code_and_one_try_a_day(stage, sara, ali, maryam):
    first, second = await sara.plays_daily(3), await ali.plays_daily(1)
    assert first["table"] == second["table"]
    assert first["code"] != second["code"]
    assert "بین ۲ نفری که تا الان بازش کردن، اول" in ali.sees
    assert "بین ۲ نفری که تا الان بازش کردن، دوم" in await sara.says("/daily")
    third = await maryam.plays_daily(2, right=False)
    assert "🟩🟥💥\nاین بار باز نشد" in maryam.sees
    assert "تا الان ۲ نفر" in await maryam.says("/daily")
    assert f"کد این بود: {fa(*third['code'])}" in maryam.has_seen
    assert len(await stage.tries()) == 3


async def test_the_shared_row_leads_into_the_puzzle(stage, sara, ali):
    await sara.plays_daily(7)
    shared = parse_qs(urlsplit(sara.find("📤")[1]["url"]).query)
    assert INVISIBLE.sub("", shared["text"][0]).splitlines()[1] == "🟩" + "🟥" * 6 + "🔓", (
        "all but one repeat"
    )
    await ali.presses({}, {"url": shared["url"][0]})
    assert "توی گاوصندوقه" in ali.has_seen
    assert "خوش اومدی" not in ali.has_seen


async def test_after_twenty_questions_only_the_guess_is_left(stage, sara):
    await sara.says("/daily")
    (record,) = await stage.tries()
    for turn in range(21):
        popup = await sara.taps_data(f"ask!:{record_id(sara)}:{turn}:1.middle.parity.0.n")
    assert "هر ۲۰ تا سؤالت" in popup
    assert not shows(sara.chat, "❓")
    for attempt in ("/ask", ANY_QUESTION):
        assert "هر ۲۰ تا سؤالت" in await sara.says(attempt)
    await sara.plays(fa(*record["code"]))
    assert "۱ امتیاز، با ۲۰ سؤال" in sara.sees


def record_id(friend):
    return friend.find("🎯")[1]["callback_data"].split(":")[1]


async def test_a_try_outlasts_midnight_and_a_restart_and_counts_for_its_own_day(stage, sara, ali):
    await ali.plays_daily(0)
    await sara.says("/daily")
    await sara.plays(ANY_QUESTION)
    await stage.wait_until("2026-01-06T23:50+03:30")
    await stage.restart()
    (monday,) = await sara.tries()
    assert len(monday["moves"]) == 1, "no clock has run"
    await sara.plays(fa(*monday["code"]))
    assert "کد روز ۱۵ دی" in sara.sees
    assert "بین ۲ نفری که تا الان بازش کردن، دوم" in sara.sees
    await sara.taps("🗝 کد روز")
    tuesday = await sara.plays_daily(0)
    assert (tuesday["day"], tuesday["table"] != monday["table"]) == ("2026-01-06", True)
    assert "پشت هم: ۲" in sara.sees
    assert "اولین نفری" in sara.sees


async def test_with_two_open_days_the_bot_asks_which_and_the_streak_joins_up(stage, sara):
    await sara.says("/daily")
    await stage.wait(DAY)
    await sara.says("/daily")
    assert "کد دیروزت" in sara.has_seen
    monday, tuesday = sorted(await sara.tries(), key=lambda record: record["day"])
    assert "کدوم بازی" in await sara.says("/guess")
    await sara.taps("۱۶ دی")
    await sara.plays(fa(*tuesday["code"]), fa(*monday["code"]))
    assert "پشت هم: ۲" in sara.sees


async def test_a_missed_or_failed_day_ends_a_streak(stage, sara):
    await sara.plays_daily()
    await stage.wait(2 * DAY)
    assert "روز پشت هم" not in await sara.says("/stats")
    await sara.plays_daily()
    assert "پشت هم: ۱" in sara.sees
    await stage.wait(DAY)
    await sara.plays_daily(right=False)
    assert "پشت هم: ۰" in sara.sees
    assert "روز پشت هم" not in await sara.says("/stats")


@pytest.mark.parametrize("outage", [0, 5 * HOUR])
async def test_an_unfinished_try_closes_in_silence_when_the_next_day_ends(stage, sara, outage):
    await sara.says("/daily")
    await stage.stop()
    stage.lose_time(outage)
    await stage.start()
    await stage.wait_until("2026-01-06T23:59+03:30")
    assert "۱ دقیقه دیگه" in await sara.says("/board")
    before = len(bot_messages(sara.chat))
    await stage.wait(62)
    assert [(r["status"], r["points"]) for r in await stage.tries()] == [("failed", 0)]
    assert len(bot_messages(sara.chat)) == before
    assert not shows(sara.chat, "❓")
    assert "نیمه‌کاره موند و بسته شد" in sara.has_seen


async def test_a_guess_after_the_close_is_refused_even_before_its_timer(stage, sara, redis_server):
    await sara.says("/daily")
    (record,) = await stage.tries()
    await sara.says(fa(*record["code"]))
    redis_server.client.delete(stage.database.prefix + "timers")
    await stage.wait(2 * DAY)
    assert "وقت این کد تموم شده" in await sara.taps("✅")
    assert await stage.tries() == [record]


async def test_it_can_be_given_up_but_not_cancelled(stage, sara):
    await sara.says("/daily")
    assert "لغو نمی‌شه" in await sara.says("/cancel")
    assert "لغو نمی‌شه" in await sara.taps_data(f"cancel!:{record_id(sara)}:0:")
    await sara.says("/resign")
    await sara.taps("✅")
    (record,) = await stage.tries()
    assert (record["status"], record["moves"]) == ("failed", [{"kind": "resign"}])
    assert f"کد این بود: {fa(*record['code'])}" in sara.has_seen
    assert not any(label.startswith(("✅", "❓")) for label in live_labels(sara.chat))
    assert "دست بعدی نداره" in await sara.says("یه دست دیگه")


async def test_the_review_works_on_it(stage, sara, ali):
    await sara.plays_daily(2)
    _, review = sara.find("مرور")
    await sara.taps("مرور")
    chart, verdict = bot_messages(sara.chat)[-2:]
    assert "photo" in chart
    assert "گاوصندوق" not in text_of(chart)
    assert "بهترین سؤالت" in text_of(verdict)
    await ali.says("/start")
    for action in ("review", "board", "open"):
        data = review["callback_data"].replace("review", action)
        assert "توی این بازی نیستی" in await ali.taps_data(data)


async def test_being_forgotten_gives_no_second_try(stage, sara):
    await sara.plays_daily(5)
    await sara.says("/forgetme")
    await sara.taps("✅")
    assert [record["player"] for record in await stage.tries()] == [0]
    assert "قبلاً بازی کردی" in await sara.says("/daily")
    await stage.wait(DAY)
    await sara.plays_daily()
    assert "پشت هم: ۱" in sara.sees


async def test_a_backup_brings_the_codes_of_days_to_come(stage, sara, redis_server, tmp_path):
    await sara.plays_daily()
    await back_up(stage.database, tmp_path / "backup", lambda *_: None)
    await stage.wait(DAY)
    tuesday = await sara.plays_daily()
    await stage.stop()
    redis_server.client.flushall()
    async with Stage(redis_server.url, 2, stage.world.bot["id"]).running(start=False) as later:
        await restore(later.database, tmp_path / "backup", lambda *_: None)
        await later.start()
        await later.friends[1].plays_daily()
        assert "بین ۲ نفری" in later.friends[1].sees
        await later.wait(DAY)
        assert await later.friends[0].plays_daily() == tuesday
        assert "پشت هم: ۲" in later.friends[0].sees


async def test_nothing_for_anyone_else_depends_on_the_code(redis_server):
    """Two bots with different secrets, and so different tables, codes and answers."""
    shown, codes = [], []
    for seed in (1, 2):
        redis_server.client.flushall()
        async with Stage(redis_server.url, seed, bot_id=1).running() as stage:
            sara, ali, maryam = stage.friends[:3]
            await sara.says("/daily", stage.group)
            for friend, right in ((sara, True), (ali, False)):
                await friend.taps("🗝", stage.group)
                record = await friend.plays_daily(2, right=right)
            codes.append(record["code"])
            await maryam.says("/start")
            to_others = [
                (call.method, call.parameters)
                for call in stage.calls
                if call.parameters.get("chat_id") in (stage.group.id, maryam.id)
            ]
            results = [(await each.names_the_bot())["results"][1] for each in (sara, ali)]
            shown.append((to_others, results, [each.find("📤")[1] for each in (sara, ali)]))
            assert fa(*record["code"]) not in text_of(ali.find("📤")[0])
    assert codes[0] != codes[1]
    assert shown[0] == shown[1]


async def test_a_guess_typed_out_of_turn_in_a_duel_is_not_one_tap_from_spending_the_try(stage):
    first, second = await stage.game(2)
    await second.says("/daily")
    await second.taps_data(f"open:{stage.game_id}:0:")
    assert "کدوم بازی؟" in await second.says(fa(*first.code))
    assert not shows(second.chat, "✅")
    await second.taps("کد روز")
    assert "فقط همین یه حدس" in second.sees


async def test_accuracy_breaks_a_tie_among_all_solvers(stage, sara, ali):
    await ali.says("/daily")
    await ali.plays("کارت وسطیت زوجه؟")
    await ali.plays_daily()
    await sara.says("/daily")
    await sara.plays("کوچیک‌ترین کارتت ۱۱ هست؟")
    await sara.plays_daily()
    assert len({record["points"] for record in await stage.tries()}) == 1
    assert ("🟩🔓" in ali.sees, "🟥🔓" in sara.sees) == (True, True)
    assert "دوم شدی" in sara.sees
    assert "اول شدی" in await ali.says("/daily")


async def test_the_notepad_names_no_rival(sara):
    await sara.says("/daily")
    await sara.plays("کارت وسطیت زوجه؟")
    await sara.taps("📒")
    assert "کد ممکن" in sara.sees
    assert "شک داره" not in sara.sees
