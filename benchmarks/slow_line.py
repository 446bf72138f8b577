"""How long a question takes on a slow line, against the release that had a longer wizard."""

import asyncio
import statistics
import subprocess
import tarfile
import time
from collections.abc import AsyncIterator
from io import BytesIO
from tempfile import TemporaryDirectory

from benchmarks.crowd import Crowd, Table
from benchmarks.rig import API_LATENCY, Result, rig
from tests.kit.bot_process import CHECKOUT
from tests.kit.reading import buttons_of
from tgbot.playground.content import Json
from tgbot.rules.drafts import QuestionDraft
from tgbot.rules.question import COMPARISONS, ONE_CARD, Relation, Subject
from tgbot.runtime.pacing.chat_limits import CHAT_SECONDS

RELEASE = "431d396"
EACH_WAY = 0.3
GAMES = 12


def _best_button(message: Json, subject: Subject, relation: Relation) -> str:
    """The data of the button that gets furthest towards such a question."""
    by_progress: dict[int, list[str]] = {}
    for button in buttons_of(message):
        action, *_, detail = button.get("callback_data", ":").split(":")
        if action in ("ask", "ask!"):
            draft = QuestionDraft.decode(detail)
            if draft.subject in (None, subject) and draft.relation in (None, relation):
                chosen = draft.subject, draft.relation, draft.value, action == "ask!" or None
                progress = sum(each is not None for each in chosen)
                by_progress.setdefault(progress, []).append(button["callback_data"])
    furthest = by_progress[max(by_progress)]
    return furthest[len(furthest) // 2]


async def _ask(crowd: Crowd, table: Table, turn: int, reading_seconds: float) -> float:
    """The seconds from the turn card on the phone to the answer on the phone."""
    person = await crowd.on_turn(table, turn)
    chat, data = crowd.chat_of(person), ""
    place = (await crowd.see_button(chat, f"ask:{table.game_id}:{turn}:"))[0]["message_id"]
    wanted = crowd.random.choice(ONE_CARD), crowd.random.choice(COMPARISONS)
    await asyncio.sleep(EACH_WAY + reading_seconds)
    started = time.perf_counter()
    while not data.startswith("ask!"):
        data = _best_button(before := chat.messages[place], *wanted)
        await asyncio.sleep(EACH_WAY)
        await crowd.tap(person, before, data)
        await crowd.see([chat], lambda before=before: chat.messages[place] is not before)
        await asyncio.sleep(EACH_WAY)
    return time.perf_counter() - started


async def _mean_seconds(checkout: str, *, flood_control: bool) -> float:
    async with rig(Crowd(flood_control=flood_control)) as setup:
        setup.bot.environment["PYTHONPATH"] = checkout
        await setup.start_bot()
        crowd = setup.crowd
        crowd.emulator.latency = API_LATENCY

        async def play(table: Table) -> list[float]:
            await crowd.begin(table)
            reading = CHAT_SECONDS if flood_control else 0
            return [await _ask(crowd, table, turn, reading) for turn in range(3)]

        games = await asyncio.gather(*(play(crowd.gather()) for _ in range(GAMES)))
    return statistics.fmean(seconds for game in games for seconds in game)


async def slow_line() -> AsyncIterator[Result]:
    archive = subprocess.check_output(["git", "archive", RELEASE, "tgbot", "locales"], cwd=CHECKOUT)
    with TemporaryDirectory() as released, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(released, filter="data")
        for flood_control in (False, True):
            now, then = await asyncio.gather(
                *(_mean_seconds(c, flood_control=flood_control) for c in (str(CHECKOUT), released))
            )
            yield Result(
                f"turn card to answer on a slow line, pacing {'on' if flood_control else 'off'}",
                f"{now:.2f} s against {then:.2f} for {RELEASE}: {now / then:.2f} ×",
                "≤ 0.65 ×",
                now / then <= 0.65,
            )
