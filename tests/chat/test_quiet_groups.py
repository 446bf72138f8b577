"""Nobody can fill a group through the bot."""

import pytest

from tests.kit.declared import COMMANDS
from tests.kit.reading import all_text, bot_messages, labels_of, text_of
from tgbot.rules.clock import MINUTE

PAGES = {
    "board:{game}:0:": "تاریخچه",
    "help::0:": "راهنما",
    "rules::0:": "قوانین",
    "stats::0:": "آمار",
    "top::0:": "جدول امتیازها",
    "privacy::0:": "حریم خصوصی",
}


@pytest.fixture
async def running(stage):
    """A game, after another that has ended."""
    first, second = await stage.game(2)
    await first.guesses(second.code)
    await stage.game(2)


@pytest.mark.usefixtures("running")
async def test_pages_asked_for_by_a_tap_go_to_the_tapper_alone(stage, group):
    before = dict(group.messages)
    for friend in stage.friends[2:]:
        for data, title in PAGES.items():
            await friend.taps_data(data.format(game=stage.game_id), group)
            assert title in text_of(friend.panel)
            assert not any(label.startswith(("🏳️", "🚫")) for label in labels_of(friend.panel))
    assert group.messages == before


@pytest.mark.usefixtures("running")
async def test_on_an_older_server_they_open_in_private(stage, maryam, group):
    stage.emulator.methods.knows_ephemeral, before = False, dict(group.messages)
    for data, title in PAGES.items():
        await maryam.taps_data(data.format(game=stage.game_id), group)
        assert title in maryam.sees
    await maryam.taps_data("top::0:", group)
    await maryam.taps("از اول تا حالا")
    assert "از اول تا حالا" in maryam.sees
    assert group.messages == before


async def test_whatever_is_typed_only_the_game_stays(stage, group):
    await stage.game(2)
    names = sorted(
        {command.name for command in COMMANDS}
        - {"newgame", "cancel", "daily", "tournament", "riddle"}
    )
    for friend in (stage.friends[0], stage.friends[3]):
        for name in names:
            await friend.says(f"/{name}", group)
    assert len(bot_messages(group)) > 10
    await stage.wait(10 * MINUTE + 2)
    assert ["👈" in text_of(message) for message in bot_messages(group)] == [True]


async def test_the_same_reply_stands_once_and_a_notice_only_for_a_minute(stage, group):
    for friend in stage.friends:
        await friend.says("/help", group)
        await friend.says("/begin", group)
    assert ["راهنما" in text_of(message) for message in bot_messages(group)] == [True, False]
    await stage.wait(MINUTE + 2)
    assert ["راهنما" in text_of(message) for message in bot_messages(group)] == [True]


async def test_a_page_that_is_in_use_stays_longer(stage, sara, group):
    await sara.says("/settings", group)
    await stage.wait(9 * MINUTE)
    await sara.taps("ساعت سکوت", group)
    await stage.wait(9 * MINUTE)
    assert len(bot_messages(group)) == 1
    await stage.wait(2 * MINUTE)
    assert bot_messages(group) == []


async def test_lobbies_leave_nothing_behind(stage, sara, ali, group):
    await stage.lobby(1)
    for _ in range(3):
        await ali.says("/newgame", group)
    assert all_text(group).count("سر میز (") == 1
    await sara.taps("🚪", group)
    await sara.taps("✅", group)
    await stage.wait(MINUTE + 2)
    assert bot_messages(group) == []


async def test_never_mind_removes_the_card_for_its_owner_only(stage, group):
    first, second = await stage.game(2)
    await first.says("/resign", group)
    assert "مال تو نیست" in await second.taps("✖️", group)
    await first.taps("✖️", group)
    assert len(bot_messages(group)) == 1


async def test_opening_and_leaving_lobbies_leaves_one_card(stage, sara, group):
    for _ in range(3):
        await stage.lobby(1)
        await sara.taps("🚪", group)
        await sara.taps("✅", group)
    assert len(bot_messages(group)) == 1


async def test_the_result_of_one_member_against_computers_passes(stage, sara, group):
    await stage.lobby(1)
    for label in ("🤖 ربات", "🤖 آسون", "▶️", "🕹"):
        await sara.taps(label, group)
    await sara.taps_panel("🏳️", "✅")
    assert "برنده شد" in all_text(group)
    await stage.wait(10 * MINUTE + 2)
    assert bot_messages(group) == []
