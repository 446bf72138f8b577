import re

import pytest

from tests.kit.reading import bot_messages, last_text
from tgbot.rules.clock import DAY

COMPUTERS_CODE = [2, 3, 3]
PHONE_LINES = 18


def step_of(pupil):
    return int(re.search(r"(\d) از ۶", pupil.sees)[1])


async def asks_as_told(pupil):
    await pupil.says(re.search("این رو بپرس:\n«(.*)»", pupil.sees)[1])
    await pupil.taps("✅")


async def test_six_short_steps_teach_the_game_and_count_nowhere(stage, sara):
    await sara.says("/start")
    pages = []
    for taps in (
        ["یادم بده"],
        ["بعدی"],
        ["❓", "بزرگ‌ترین", "کوچیک‌تر از", "۴", "✅"],
        ["بعدی"],
        ["❓", "جمع هر سه", "مساوی", "۸", "✅"],
        ["بعدی"],
    ):
        for label in taps:
            await sara.taps(label)
        pages.append(sara.sees)
        assert step_of(sara) == len(pages)
        assert len(sara.buttons) == (2 if len(pages) == 1 else 1)
    lessons = ("از ۱ تا ۱۱", "۴ روی میزه", "کد ممکن", "می‌شه ۸", "کد شک داره", "حدس غلط حذفت")
    assert [words for words, page in zip(lessons, pages, strict=True) if words not in page] == []
    assert "تکراری" in pages[0]
    assert max(page.count("\n") for page in pages) < PHONE_LINES
    assert "این‌ها رو وارد کن: ۲، ۳، ۳" in sara.sees

    await sara.guesses(COMPUTERS_CODE)
    assert "کل بازی همینه" in sara.sees
    await sara.taps("مرور بازی")
    assert "حساب نکردم" in sara.sees
    assert not re.search("بهترین|ضعیف‌ترین|👌", sara.sees)
    assert "هنوز بازی‌ای" in await sara.says("/stats")
    assert "بار اولته" not in await sara.says("/start")


async def test_a_pupil_who_asks_something_else_is_still_led_to_the_end(sara):
    await sara.says("/lesson")
    await sara.taps("بعدی")
    await sara.asks(relation="زوجه؟")
    assert step_of(sara) == 2
    assert "برای ادامهٔ آموزش" in sara.sees
    await asks_as_told(sara)
    await sara.taps("بعدی")
    await asks_as_told(sara)
    await sara.taps("بعدی")
    await sara.guesses(COMPUTERS_CODE)
    assert "کل بازی همینه" in sara.sees
    await sara.taps("مرور بازی")
    assert "بهترین سؤالت، حرکت ۱" in sara.sees


async def test_straying_at_the_sum_does_not_go_back_a_step(sara):
    await sara.says("/lesson")
    await sara.taps("بعدی")
    await asks_as_told(sara)
    await sara.taps("بعدی")
    await sara.asks(relation="زوجه؟")
    assert (step_of(sara), "برای ادامهٔ آموزش" in sara.sees) == (4, True)


async def test_the_computer_never_beats_a_pupil_who_strays(stage, sara):
    await sara.says("/lesson")
    await sara.taps("بعدی")
    for _ in range(8):
        await sara.asks(relation="زوجه؟")
    assert (await stage.record())["status"] == "running"


async def test_among_several_games_the_lesson_is_named(sara):
    await sara.says("/start")
    await sara.plays_computer("آسون")
    await sara.says("/lesson")
    await sara.says("/ask")
    assert sorted("🎓 آموزش" in label for label in sara.buttons[:-1]) == [False, True]


async def test_an_earlier_lessons_button_leaves_the_present_one(stage, sara):
    await sara.says("/lesson")
    leave = sara.find("بلدم، بسه")
    await sara.taps("بعدی")
    await asks_as_told(sara)
    await sara.says("/lesson")
    await sara.presses(*leave)
    assert [record["status"] for record in await stage.records()] == ["cancelled"] * 2


async def test_a_wrong_guess_offers_another_try(stage, sara):
    await sara.says("/lesson")
    await sara.says("9 9 9")
    await sara.taps("✅")
    assert "از اول امتحان کنی" in sara.sees
    await sara.taps("آموزش از اول")
    assert step_of(sara) == 1
    assert sorted(record["status"] for record in await stage.records()) == ["finished", "running"]


async def test_asking_for_it_again_starts_it_over_and_leaves_one_running(stage, sara):
    await sara.says("/lesson")
    await sara.says("/lesson")
    assert len(await stage.records()) == 1
    await sara.taps("بعدی")
    await asks_as_told(sara)
    await sara.says("/lesson")
    assert step_of(sara) == 1
    assert "لغو شد" not in sara.has_seen
    assert sorted(record["status"] for record in await stage.records()) == ["cancelled", "running"]


@pytest.mark.parametrize("page", ["/help", "/rules"])
async def test_help_and_rules_lead_to_it_from_anywhere(sara, ali, group, page):
    for pupil, chat in ((sara, sara.chat), (ali, group)):
        await pupil.says(page, chat)
        await pupil.taps("یادم بده", chat)
        assert step_of(pupil) == 1


async def test_the_offer_is_made_once(sara):
    await sara.says("/start")
    assert "یادم بده" in sara.buttons[0]
    await sara.says("/start")
    assert not any("یادم بده" in label for label in sara.buttons)


async def test_a_lesson_that_was_left_never_speaks_again(stage, sara):
    await sara.says("/lesson")
    await sara.taps("بلدم، بسه")
    assert "🤖 بازی با ربات" in sara.buttons
    before = len(bot_messages(sara.chat))
    await stage.wait(3 * DAY)
    assert len(bot_messages(sara.chat)) == before


async def test_whoever_comes_by_an_invitation_is_welcomed_and_seated(stage, sara, ali):
    await sara.says("/start")
    await sara.says("/newgame")
    link = re.search(r"start=(\S+)", sara.sees)[1]
    await ali.says(f"/start {link}")
    assert "خوش اومدی" in ali.has_seen
    assert "بار اولته" in ali.has_seen
    assert "👤 Ali" in last_text(sara.chat)
    await ali.taps("یادم بده")
    assert step_of(ali) == 1
    await ali.says(f"/start {link}")
    assert ali.has_seen.count("خوش اومدی") == 1


async def test_a_dead_link_still_welcomes_a_newcomer(ali):
    assert "این میز دیگه باز نیست" in await ali.says("/start join_nosuchgame")
    assert ali.has_seen.count("خوش اومدی") == 1
    await ali.taps("یادم بده")
    assert step_of(ali) == 1


async def test_the_lesson_waits_without_a_clock(stage, sara):
    await sara.says("/lesson")
    await sara.taps("بعدی")
    before = bot_messages(sara.chat)
    for _ in range(3):
        await stage.wait(DAY)
    assert (bot_messages(sara.chat), (await stage.record())["moves"]) == (before, [])
    await stage.wait(30 * DAY)
    assert (await stage.record())["status"] == "cancelled"


async def test_sums_are_taught_even_if_the_pupil_knows_the_sum_already(sara):
    await sara.says("/lesson")
    await sara.taps("بعدی")
    await sara.plays("جمع کارتات از ۸ بیشتره؟", "جمع کارتات از ۸ کمتره؟")
    for _ in range(2):
        if step_of(sara) < 4:
            await (sara.taps("بعدی") if "بعدی" in sara.buttons[0] else asks_as_told(sara))
    assert (step_of(sara), "می‌شه ۸" in sara.sees) == (4, True)


async def test_the_page_on_the_notepad_explains_the_deck(sara):
    await sara.says("/lesson")
    await sara.taps("بعدی")
    await asks_as_told(sara)
    assert "یه دونه ۱ داریم، دو تا ۲" in sara.sees
