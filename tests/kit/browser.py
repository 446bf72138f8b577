"""The playground in a real browser."""

import asyncio
import re
import shutil
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.kit.reading import fa
from tests.kit.spec import problems_with_call
from tests.kit.stage import MONDAY_MORNING
from tgbot.cli.playground import playground
from tgbot.config.settings import Settings
from tgbot.runtime.clock import Clock

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1040, "height": 760}
STAY_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
expect.set_options(timeout=20_000)


@asynccontextmanager
async def running_playground(folder, **settings):
    shift = MONDAY_MORNING - time.time()
    clock = Clock(lambda: time.time() + shift)
    async with playground(Settings(data_dir=Path(folder), port=0, **settings), clock) as running:
        calls, stop = [], asyncio.Event()
        running.emulator.observers.append(calls.append)
        bot = asyncio.create_task(running.service.run(stop))
        try:
            yield running
        finally:
            stop.set()
            await bot
    assert [problem for call in calls for problem in problems_with_call(call)] == []


@asynccontextmanager
async def open_page(address, viewport=PHONE, scale=1):
    async with async_playwright() as playwright:
        names = (
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        program = next(filter(None, map(shutil.which, names)), None)
        if not program:
            pytest.skip("Chromium is not installed")
        browser = await playwright.chromium.launch(
            executable_path=program, args=[*STAY_OFFLINE, "--disable-gpu"]
        )
        page, problems = await browser.new_page(viewport=viewport, device_scale_factor=scale), []
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
        await page.goto(address)
        yield Phone(page)
        await browser.close()
    assert problems == []


class Phone:
    def __init__(self, page):
        self.page = page

    def latest(self, pane):
        return self.page.locator(f"#{pane} article").first

    async def be(self, name):
        await self.page.locator("#people button", has_text=name).click()

    async def look_at(self, pane):
        tab = self.page.locator(f"#tabs [data-pane={pane}]")
        if await tab.is_visible():
            await tab.click()

    async def tap(self, pane, label):
        """Taps the newest such button, and waits for the bot's answer."""
        await self.look_at(pane)
        await self.page.locator(f"#{pane} .row button", has_text=label).first.click()
        await expect(self.page.locator(".busy")).to_have_count(0)

    async def step(self, label):
        """Taps a button of the newest private message, and waits for that message to change."""
        await self.look_at("private")
        button = (
            await self.latest("private").locator("button", has_text=label).first.element_handle()
        )
        await button.click()
        await self.page.wait_for_function("button => !button.isConnected", arg=button)

    async def step_here(self, label):
        """Like `step`, in the viewer's ephemeral message in the group."""
        found = self.page.locator("#group .ephemeral .row button", has_text=label)
        button = await found.first.element_handle()
        await button.click()
        await self.page.wait_for_function("button => !button.isConnected", arg=button)

    def board(self):
        return self.page.locator("#group article", has_text="همین‌جا بازی یا تماشا")

    async def reply(self, message, text):
        await message.locator(".reply").click()
        await self.type("group", text)

    async def type(self, pane, text):
        await self.look_at(pane)
        await self.page.locator(f"#{pane} input").fill(text)
        await self.page.keyboard.press("Enter")

    async def sees(self, pane, text):
        await self.look_at(pane)
        await expect(self.latest(pane)).to_contain_text(text)
        return await self.latest(pane).inner_text()

    async def shows_whole(self, pane):
        """Whether the newest message and its buttons can be seen without scrolling."""
        await self.look_at(pane)
        message = await self.latest(pane).bounding_box()
        return message["y"] >= (await self.page.locator(f"#{pane} .messages").bounding_box())["y"]

    async def start_game(self, names):
        """Returns each player's code, in turn order."""
        await self.tap("group", "بازی جدید")
        await self.sees("private", "نشستی سر میز")
        for name in names[1:]:
            await self.be(name)
            await self.tap("group", "منم هستم")
            await self.sees("private", "نشستی سر میز")
        await self.tap("group", "شروع بازی")
        order = re.search("ترتیب نوبت: (.*)", await self.sees("group", "ترتیب نوبت"))[1]
        codes = {}
        for name in sorted(names, key=order.index):
            await self.be(name)
            await self.tap("group", "کد من")
            shown = await self.page.locator("#alert p").inner_text()
            codes[name] = [
                int(card) for card in re.search(r"کد تو: ([\d، ]+)", shown)[1].split("،")
            ]
            await self.page.locator("#alert button").click()
        return codes

    async def guess(self, code):
        for card in code:
            await self.step(re.compile(f"^{fa(card)}$"))
        await self.tap("private", "✅")

    async def start_tournament(self, names):
        await self.be(names[0])
        await self.type("group", "/tournament@BreakTheCodeBot")
        card = self.page.locator("#group article", has_text="ثبت‌نام (")
        for count, name in enumerate(names, 1):
            await self.be(name)
            await self.look_at("group")
            await card.locator("button", has_text="منم هستم").click()
            await expect(card).to_contain_text(f"({fa(count)} از")
            await expect(self.page.locator(".busy")).to_have_count(0)
        await self.be(names[0])
        await self.tap("group", "▶️")

    async def resign_round(self, names, number):
        """In each game, the one who comes first in `names` resigns."""
        await self.sees("group", f"دور {fa(number)} از")
        for name in names:
            await self.be(name)
            await self.look_at("private")
            await expect(self.latest("private").locator("button").first).to_be_visible()
            card = self.latest("private").filter(has_text=f"دور {fa(number)} مسابقه")
            if await card.locator("button", has_text="📒").count():
                await self.type("private", "/resign")
                await self.sees("private", "تسلیم می‌شی")
                await self.tap("private", "✅")
                await (
                    self.page.locator("#private article", has_text=f"دور {fa(number)} مسابقه")
                    .filter(has_text="برنده شد")
                    .wait_for()
                )

    async def challenge(self):
        await self.look_at("elsewhere")
        await self.page.locator("#elsewhere .at").click()
        await self.page.locator("#elsewhere .results button", has_text="⚔️").click()
        await self.sees("elsewhere", "حریف می‌خواد")
