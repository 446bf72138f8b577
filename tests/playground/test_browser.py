import re

import pytest
from playwright.async_api import expect

from tests.kit.browser import DESKTOP, open_page, running_playground
from tests.kit.reading import fa


@pytest.fixture
async def address(tmp_path):
    async with running_playground(tmp_path, flood_control=False) as running:
        yield running.address


async def test_three_friends_play_to_the_end_at_phone_width(address):
    async with open_page(address) as phone:
        codes = await phone.start_game(["سارا", "علی", "Reza"])
        first, second, third = codes
        await phone.be(first)
        for label in ("❓", second, "وسطی", "زوجه؟"):
            await phone.step(label)
        await phone.tap("private", "✅")
        await phone.sees("group", "کارت وسطیت")
        await phone.page.locator("[data-jump='86400']").click()
        await phone.sees("group", "نوبتش سوخت")

        await phone.be(third)
        await phone.type("private", f"{first} " + " ".join(map(str, codes[first])))
        await phone.sees("private", "اگه غلط باشه")
        await phone.tap("private", "✅")
        await phone.sees("group", "برنده شد")
        assert (
            await phone.latest("group")
            .locator("img")
            .evaluate("i => i.decode().then(() => i.naturalWidth)")
            == 800
        )
        assert await phone.page.evaluate("() => document.documentElement.scrollWidth") == 360


async def test_three_friends_play_a_whole_game_without_leaving_the_group(address):
    async with open_page(address) as phone:
        page, codes = phone.page, await phone.start_game(["سارا", "علی", "مریم"])
        first, second, third = codes
        await page.evaluate("""() => new MutationObserver(() => (window.leftTheGroup ||=
            document.body.dataset.pane !== "group")).observe(document.body, {attributes: true})""")
        await phone.be(first)
        await phone.tap("group", "🕹")
        await phone.sees("group", "فقط تو می‌بینی")
        for label in ("❓", second, "وسطی", "زوجه؟", "✅"):
            await phone.step_here(label)
        await phone.be(second)
        await expect(page.locator(".ephemeral")).to_have_count(0)
        await expect(phone.board()).to_contain_text("کارت وسطیت زوجه؟")
        await phone.reply(phone.board(), "جمع کارت‌هات زوجه؟")
        await phone.tap("group", third)
        await phone.tap("group", "✅")
        await expect(page.locator("#alert")).to_contain_text("جواب سؤالت")
        await page.locator("#alert button").click()
        await phone.be("بهرام")
        await phone.tap("group", "🕹")
        for label in (third, "✅"):
            await phone.step_here(label)
        await phone.type("group", "کی می‌بره؟")
        await phone.sees("group", "به ربات نرسید")
        await expect(phone.board().locator(".remove")).to_have_count(0)
        await phone.be("سارا")
        await phone.board().locator(".remove").click()
        await expect(phone.board()).to_have_count(0)
        await phone.type("group", "/board")
        await phone.be(third)
        await phone.tap("group", "🕹")
        for label in ("🎯", first, *(re.compile(f"^{fa(card)}$") for card in codes[first]), "✅"):
            await phone.step_here(label)
        await phone.sees("group", "پیش‌بینی درست: ")
        await expect(phone.board()).to_have_count(0)
        assert await page.evaluate("() => window.leftTheGroup") is False


@pytest.mark.parametrize("level", ["آسون", "متوسط", "حرفه‌ای"])
async def test_a_newcomer_goes_from_start_to_a_finished_game(address, level):
    async with open_page(address) as phone:
        await phone.look_at("private")
        await phone.page.locator("#private .start").click()
        await phone.tap("private", "🤖")
        await phone.tap("private", f"🤖 {level}")
        awaiting_us = phone.latest("private").filter(
            has=phone.page.locator("text=/❓ سؤال|یه دست دیگه/")
        )
        while "برنده شد" not in await awaiting_us.inner_text():
            await phone.step("❓")
            await phone.step("💡")
            await phone.step("✅")
        await phone.sees("private", "برنده شد")


async def test_both_chats_show_side_by_side_and_typed_text_stays_text(address):
    async with open_page(address, DESKTOP) as phone:
        await phone.type("group", "<img src=x onerror=alert(1)> <b>سلام</b>")
        await phone.sees("group", "<b>سلام</b>")
        await expect(phone.page.locator("#group img")).to_have_count(0)
        await expect(phone.page.locator("#private .start")).to_be_visible()
        await phone.page.locator("#group .commands").click()
        await phone.page.locator("#group .menu button", has_text="قوانین").click()
        await phone.sees("group", "۶۶ کارته")


async def test_the_daily_code_from_a_groups_card_across_midnight(address):
    async with open_page(address) as phone:
        await phone.tap("group", "کد روز")
        await phone.tap("group", "کد امروز رو بشکن")
        await phone.sees("private", "۲۰ تا سؤال دیگه")
        for label in ("❓", "وسطی", "زوجه؟", "✅"):
            await phone.step(label)
        await phone.page.locator("[data-jump='86400']").click()
        await phone.step("🎯")
        await phone.guess([1, 1, 1])
        await phone.sees("private", "🟩💥")
        await phone.sees("group", "۰ امتیاز")
        await phone.tap("private", "📤")
        await phone.sees("group", "🟩💥")


async def test_a_tournament_of_four_to_its_podium(address):
    names = ["سارا", "علی", "مریم", "Reza"]
    async with open_page(address) as phone:
        await phone.start_tournament(names)
        for round_number in (1, 2, 3):
            await phone.resign_round(names, round_number)
        await phone.sees("group", "🥇")
        await expect(phone.latest("group").locator("img")).to_be_visible()
        assert await phone.page.evaluate("() => document.documentElement.scrollWidth") == 360


async def test_an_opponent_by_search_and_by_a_card_in_a_chat_without_the_bot(address):
    async with open_page(address) as phone:
        for name in ("سارا", "علی"):
            await phone.be(name)
            await phone.look_at("private")
            await phone.page.locator("#private .start").click()
            await phone.tap("private", "حریف پیدا کن")
            await phone.tap("private", "سریع")
        await phone.sees("private", "نوبت")
        await phone.challenge()
        await phone.be("مریم")
        await phone.tap("elsewhere", "منم هستم")
        await phone.sees("private", "نوبت")
        await phone.sees("elsewhere", "۰ حرکت")
        await phone.type("private", "/resign")
        await phone.sees("private", "تسلیم می‌شی")
        await phone.tap("private", "✅")
        await phone.sees("elsewhere", "برنده شد")
        await phone.tap("elsewhere", "یه دعوت دیگه")
        await expect(phone.page.locator("#elsewhere .results")).to_contain_text("دعوت به بازی")
