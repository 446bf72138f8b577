"""Names that have moved still do what they did."""

import subprocess
import sys

import pytest

from tests.kit.reading import all_text, last_text
from tgbot.conversations import configuring, gathering, looking, moving, quitting, reading, routes
from tgbot.play import announcements, moves, post
from tgbot.play.work import Work
from tgbot.rules.lobby import Options
from tgbot.rules.moves import Resign
from tgbot.screens import options
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.transaction import Transaction


def released_work(stage):
    return Work(Transaction(stage.database, stage.clock.now()), stage.random, "bot", 3600)


async def test_a_move_made_the_released_way_is_announced_and_rated(stage, sara, group):
    for player in await stage.game(2) * 2:
        await player.asks()
    work = released_work(stage)
    await moves.make_move(work, await work.match(stage.game_id), Resign(0))
    await work.store.commit()
    await stage.settle()
    assert "برنده شد" in last_text(group)
    assert "🥇" in await sara.says("/top", group)


async def test_released_calls_render_and_send(stage, group):
    first, _ = await stage.game(2)
    work = released_work(stage)
    match = await work.match(stage.game_id)
    assert list(work.scene(match, 0).view.code) == first.code
    assert work.heading(match, private=True).group_title == group.title
    assert list(await announcements.audience(work, match)) == [0, 1]

    home = await announcements.reachable_group(work, match)
    for text in ("یک", "دو"):
        post.to_venue(work, home, match, Screen(text, []), card="note")
    post.to_player(work, match, 0, Screen("سه", []))
    await work.store.commit()
    await stage.settle()
    assert (last_text(group), first.sees) == ("دو", "سه")
    assert "\nیک\n" not in all_text(group)


def test_released_helpers_read_buttons():
    assert options.changed(Options(), "notepad.off") == Options(notepad=False)
    assert Tap(Action.BOARD_PAGE, detail="7").number() == 7


async def test_the_released_lists_of_handlers_still_make_a_whole_bot(stage, group, monkeypatch):
    modules = (moving, gathering, looking, quitting, reading, configuring)
    monkeypatch.setattr(routes, "handlers", lambda: [h for m in modules for h in m.handlers()])
    await stage.restart()
    first, second = await stage.game(2)
    await first.asks()
    assert "پرسید" in await second.says("/board")
    await second.says("/resign")
    await second.taps("✅")
    assert "برنده شد" in last_text(group)


@pytest.mark.parametrize(
    "program",
    [
        "from tgbot.play.post import *; to_user",
        "from tgbot.play.moves import *; call_off, make_move",
        "import tgbot.conversations.reading; tgbot.conversations.reading.top",
        "import sys, tgbot.play.moves; assert 'tgbot.screens' not in sys.modules",
    ],
)
def test_in_a_fresh_interpreter(program):
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
