"""Plays in the playground and saves the pictures that the docs show: `make screenshots`."""

import asyncio
import re
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.kit.browser import DESKTOP, PHONE, open_page, running_playground

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
SUBJECTS = ("وسطی", "کوچیک‌ترین", "بزرگ‌ترین")


async def save(phone, name):
    await phone.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    await phone.page.locator("#toast").wait_for(state="hidden")
    await phone.page.mouse.move(0, 0)
    await phone.page.screenshot(path=FOLDER / f"{name}.jpg", quality=80)


async def a_spectator(phone, favourite):
    await phone.be("نگار")
    await phone.look_at("group")
    await phone.tap("group", "🕹")
    await phone.sees("group", "کی می‌بره")
    await save(phone, "spectator")
    for label in (favourite, "✅"):
        await phone.step_here(label)
    await phone.page.locator("#group .ephemeral .remove").click()


async def three_friends(phone):
    codes = await phone.start_game(["سارا", "علی", "مریم"])
    await save(phone, "deal")
    first, second, third = codes
    for subject in SUBJECTS:
        for asker, target in ((first, second), (second, third), (third, first)):
            await phone.be(asker)
            await phone.sees("private", "نوبت توئه")
            assert await phone.shows_whole("private")
            for label in (re.compile(f"سؤال از .?{target}"), subject):
                await phone.step(label)
            if is_shown := (asker, subject) == (first, SUBJECTS[1]):
                await save(phone, "question")
            if not await a_middle_value(phone):
                await phone.step("زوجه؟")
            await phone.step("✅")
            if is_shown:
                await save(phone, "answer")
        if subject == SUBJECTS[1]:  # Predictions close after the third round.
            await a_spectator(phone, first)
    await phone.be("نگار")
    await phone.look_at("group")
    await save(phone, "board")
    await phone.be(first)
    await phone.reply(phone.board(), f"{second}، بزرگ‌ترین کارتت زوجه؟")
    await phone.sees("group", "بپرسم")
    await save(phone, "reply")
    await phone.tap("group", "✖️")
    await phone.page.locator("#group .mine .remove").click()
    await phone.tap("group", "🕹")
    await phone.sees("group", "نوبت توئه")
    await save(phone, "here")
    await phone.page.locator("#group .ephemeral .remove").click()
    await phone.sees("private", "نوبت توئه")
    await save(phone, "turn")
    await phone.step("📒")
    await save(phone, "notepad")
    await phone.step("↩️")
    await phone.step("🎯")
    await phone.step(second)
    await save(phone, "guess")
    await phone.page.set_viewport_size(DESKTOP)
    await phone.step("✖️")
    for label in ("❓", second, "جمع هر سه", "کوچیک‌تر از"):
        await phone.step(label)
    await save(phone, "playground")
    await phone.page.set_viewport_size(PHONE)
    for label in ("✖️", "🎯", second):
        await phone.step(label)
    await phone.guess(codes[second])
    await phone.sees("group", "برنده شد")
    await save(phone, "result")
    await phone.tap("group", "مرور بازی")
    await phone.sees("private", "شانس درست بودنش")
    await save(phone, "review")


async def a_slow_game(phone):
    first, second, third = await phone.start_game(["سارا", "علی", "مریم"])
    await phone.be(second)
    await phone.sees("private", "کجایی")
    await save(phone, "where")
    await phone.tap("private", "ایرانم")
    await phone.tap("private", "برو سر بازی")
    await phone.sees("private", "نوبت:")
    await phone.tap("private", "⏭")
    await phone.sees("private", "نوبت بعدیت")
    for label in (re.compile(f"سؤال از .?{third}"), "وسطی"):
        await phone.step(label)
    await a_middle_value(phone)
    await phone.step("✅")
    await save(phone, "plan")
    await phone.be(first)
    await phone.type("private", f"{second}، جمع کارت‌هات زوجه؟")
    await phone.sees("private", "می‌پرسی")
    await phone.step("✅")
    await phone.be(third)
    await phone.sees("private", "نوبت توئه")
    await save(phone, "planned")
    for _ in range(5):
        await phone.page.locator("[data-jump='3600']").click()
    await phone.be(first)
    await phone.sees("private", "داره تموم می‌شه")
    await save(phone, "time")
    await phone.step("⏳")
    await phone.sees("private", "بیشتر وقت داد")
    await phone.be("سارا")
    await phone.type("group", "/pause@BreakTheCodeBot")
    await phone.sees("group", "متوقف کرد")
    await save(phone, "pause")
    await phone.type("group", "/nextgame@BreakTheCodeBot")
    await phone.sees("group", "خبرت می‌کنم")
    await phone.be("علی")
    await phone.type("group", "/newgame@BreakTheCodeBot")
    await phone.be("سارا")
    await phone.sees("private", "یه میز باز شد")


async def riddles(phone):
    await phone.look_at("private")
    await phone.page.locator("#private .start").click()
    await phone.sees("private", "خوش اومدی")
    await phone.type("private", "/riddle سخت")
    await phone.sees("private", "کدش چیه")
    await phone.latest("private").locator("img").screenshot(path=FOLDER / "riddle.jpg", quality=80)
    await phone.tap("private", "🎯")
    await phone.sees("private", "سه تا کارت رو بزن")
    await phone.guess([3, 5, 9])
    await phone.sees("private", "کد اینه")
    await phone.tap("private", "راه‌حل")
    await phone.sees("private", "پس:")
    await save(phone, "riddle-solution")
    await phone.type("group", "/riddle@BreakTheCodeBot")
    await phone.sees("group", "کدش چیه")
    await save(phone, "riddle-group")


async def a_newcomer(phone):
    await phone.be("Reza")
    await phone.look_at("private")
    await phone.page.locator("#private .start").click()
    await phone.sees("private", "خوش اومدی")
    await save(phone, "welcome")
    await phone.tap("private", "یادم بده")
    await phone.sees("private", "۱ از ۶")
    await phone.tap("private", "بعدی")
    await phone.sees("private", "۲ از ۶")
    await save(phone, "lesson")
    await phone.type("group", "/newgame")
    await phone.sees("group", "سر میز")
    await phone.tap("group", "🤖 ربات")
    await phone.tap("group", "🤖 متوسط")
    await phone.sees("group", "ربات متوسط")
    await save(phone, "lobby")
    await phone.be("سارا")
    await phone.type("group", "/settings@BreakTheCodeBot")
    await phone.sees("group", "تنظیمات گروه")
    await save(phone, "settings")


async def the_daily_code(phone):
    await phone.type("group", "/daily@BreakTheCodeBot")
    for name in ("مریم", "علی", "سارا"):
        await phone.be(name)
        await phone.tap("group", "کد امروز رو بشکن")
        await phone.sees("private", "سؤال دیگه")
        for subject in cycle(SUBJECTS):
            if "فقط یه کد مونده" in await phone.sees("private", "سؤال دیگه"):
                break
            await save(phone, "try")
            await phone.step(f"{subject}؟")
            if await a_middle_value(phone):
                await phone.step("✅")
            else:
                await phone.step("✖️")
        await phone.step("🔑")
        await phone.tap("private", "✅")
        await phone.sees("private", "پشت هم")
    await save(phone, "daily")
    await phone.sees("group", "سارا")
    await save(phone, "ranking")


async def a_tournament(phone):
    names = ["سارا", "علی", "مریم", "Reza", "نگار", "کیان", "پریسا"]
    await phone.start_tournament(names)
    for number in (1, 2):
        await phone.resign_round(names[::-1], number)
    await phone.sees("group", "دور ۳ از")
    await phone.type("group", "/tournament@BreakTheCodeBot")
    await phone.sees("group", "هنوز سر بازیه")
    await save(phone, "tournament")
    for number in (3, 4):
        await phone.resign_round(names[::-1], number)
    await phone.sees("group", "🥇")
    await save(phone, "podium")


async def an_opponent(phone):
    await phone.type("private", "/play")
    await phone.sees("private", "غریبه")
    await save(phone, "play")
    await phone.challenge()
    await phone.page.locator("#elsewhere .at").click()
    await phone.page.locator("#elsewhere .results").wait_for()
    await save(phone, "inline")


async def a_middle_value(phone):
    """Taps a ready-made question, if there is one."""
    for kind in ("^بالای", "^زیر", "^خودِ"):
        if (
            offered := await phone.latest("private")
            .locator("button", has_text=re.compile(kind))
            .all()
        ):
            await phone.step(re.compile(f"^{await offered[len(offered) * 2 // 3].inner_text()}$"))
            return True
    return False


async def the_owner(phone):
    await phone.be("سارا")
    await phone.type("private", "/admin")
    await phone.sees("private", "سلامت")
    await save(phone, "admin")


STORIES = {
    "game": (three_friends, a_newcomer),
    "slow": (a_slow_game,),
    "riddles": (riddles,),
    "modes": (the_daily_code, a_tournament, an_opponent, the_owner),
}
"""Each has a playground of its own. Name some on the command line to play only those."""


async def main(names):
    FOLDER.mkdir(exist_ok=True)
    for name in names or STORIES:
        with TemporaryDirectory() as folder:
            async with (
                running_playground(folder, flood_control=False) as running,
                open_page(running.address, scale=1.5) as phone,
            ):
                for story in STORIES[name]:
                    await story(phone)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
