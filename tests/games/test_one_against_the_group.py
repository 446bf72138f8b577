"""One member cannot spoil a group, and an outsider cannot get into it."""

import pytest

from tests.kit.duels import running, win
from tests.kit.modes import have_met_enough, seek
from tests.kit.reading import INVISIBLE, bot_messages, buttons_of, last_text, linked_in, text_of
from tgbot.playground.world import CHANNEL_SENDER
from tgbot.rules.clock import DAY, MINUTE


async def opens_a_game_with_a_computer(friend, group):
    await friend.says("/newgame", group)
    for label in ("🤖 ربات", "🤖 آسون", "▶️"):
        await friend.taps(label, group)


async def test_one_member_can_have_opened_five_of_a_groups_games(stage, sara, ali, group):
    await ali.says("/start")
    for _ in range(5):
        await opens_a_game_with_a_computer(ali, group)
    assert "۵ تا از بازی‌های این گروه" in await ali.says("/newgame", group)
    await ali.taps_data(f"resign!:{(await running(stage))[0]['id']}:0:0")
    await opens_a_game_with_a_computer(ali, group)
    await sara.says("/start")
    await opens_a_game_with_a_computer(sara, group)
    assert len(await running(stage)) == 6


@pytest.mark.parametrize("by", ["leaving the lobby", "/forgetme"])
async def test_handing_them_to_a_second_account_frees_none(stage, ali, maryam, group, by):
    for _ in range(5):
        await ali.says("/start")
        await ali.says("/newgame", group)
        await maryam.taps("🙋", group)
        await (ali.plays(by) if by == "/forgetme" else ali.taps("🚪", group))
        for label in ("🤖 ربات", "🤖 آسون", "▶️"):
            await maryam.taps(label, group)
    assert "۵ تا از بازی‌های این گروه" in await ali.says("/newgame", group)


@pytest.mark.parametrize(
    "data",
    ["dismiss::0:0", "top::0:all", "page:{game}:0:0", "down:{game}:0:", "resign!:{game}:0:0"],
)
async def test_a_tap_counts_only_if_its_message_offered_it(stage, sara, ali, group, data):
    await sara.says("/start", group)
    await stage.game(2)
    before = bot_messages(group)[-1]
    for message in bot_messages(group):
        assert "قدیمی شده" in await ali.forges(data.format(game=stage.game_id), message)
    await stage.wait(11 * MINUTE)
    assert bot_messages(group) == [before]


async def test_a_forged_tap_changes_nothing_in_private_or_in_a_panel(stage, group):
    first, _ = await stage.game(2)
    await first.taps("🕹", group)
    stage.calls.clear()
    for message in (first.latest, first.panel):
        for data in (f"guess!:{stage.game_id}:0:1.3.5.9", "language::0:en", "forget!::0:0"):
            assert "قدیمی شده" in await first.forges(data, message)
    assert {call.method for call in stage.calls} <= {
        "getUpdates",
        "answerCallbackQuery",
        "getChatMember",
    }


async def test_a_slow_phone_can_still_tap_the_button_that_it_shows(stage, ali, maryam, group):
    await stage.lobby(1)
    shown = maryam.find("🙋", group)
    await ali.taps("🙋", group)
    await maryam.presses(*shown)
    assert "👤 مریم" in last_text(group)


async def test_one_challenge_cannot_take_over_the_card_of_another(stage, sara, ali, maryam, group):
    for friend in (sara, ali, maryam):
        await friend.says("/start")
    card, other = [await friend.sends_inline(group, "challenge") for friend in (sara, maryam)]
    await ali.presses(card, buttons_of(card)[0])
    await ali.presses(card, buttons_of(other)[0])
    assert "مریم" not in text_of(group.messages[card["message_id"]])


@pytest.mark.parametrize(
    "name",
    [
        "t.me/free_prize @someone",
        "https://example.com",
        "/forgetme #جایزه $TON",
        "tg://resolve?domain=x",
        "a@b.ir سایت.ایران",
        "+98 912 345 6789",
        "t.\u200eme/x @\u2069abcde",
    ],
)
async def test_nothing_in_a_name_or_a_title_becomes_a_link(stage, sara, ali, group, name):
    ali.person.name = group.title = name
    await have_met_enough(stage, ali)
    await seek(sara, ali)
    await win(stage, (await running(stage))[0], ali)
    await ali.says("/top")
    await ali.taps("اسمم باشه")
    await sara.says("/top")
    await stage.game(2)
    await sara.says("/tournament", group)
    await ali.taps("🙋", group)
    await ali.sends_inline(group, "challenge")
    messages = [
        *bot_messages(sara.chat),
        *(m for m in group.messages.values() if "reply_markup" in m),
    ]
    assert sum(name[:2] in text_of(message) for message in messages) > 5
    links = {link[:4] for message in messages for link in linked_in(message)}
    assert [link for link in links if link in INVISIBLE.sub("", name)] == []


async def test_an_ordinary_name_is_left_as_it_is(stage, ali, group):
    ali.person.name = "Dr. Ali 1370"
    await stage.lobby(2)
    assert ali.person.name in bot_messages(group)[-1]["text"]


@pytest.fixture
def outsider(stage, group):
    group.hides_members = True
    friend = stage.friends[4]
    del group.members[friend.id]
    return friend


async def link_from(friend, group):
    """Where their tap on 🙋 leads, since they have not started the bot."""
    message, button = friend.find("🙋", group)
    query = friend.stage.world.tap(friend.person, message, button["callback_data"])
    await friend.stage.settle()
    return {"url": query.answer["url"]}


async def test_a_forwarded_link_seats_no_outsider(stage, sara, ali, maryam, group, outsider):
    await sara.says("/start")
    await sara.says("/newgame", group)
    link = await link_from(ali, group)
    for friend in (outsider, maryam):
        await friend.presses({}, link)
        assert "توی خود گروه" in friend.sees
    await ali.presses({}, link)
    await sara.taps("▶️", group)
    assert {player["id"] for player in (await stage.record())["players"]} == {sara.id, ali.id}


async def test_nor_does_it_sign_one_up(sara, ali, group, outsider):
    await sara.says("/start")
    await sara.says("/tournament", group)
    link = await link_from(ali, group)
    for friend in (outsider, ali):
        await friend.presses({}, link)
    assert any("(۲ از ۶۴):\nسارا، Ali\n" in text_of(message) for message in bot_messages(group))


@pytest.mark.parametrize("link", ["open", "board", "top"])
async def test_nor_does_it_show_one_the_groups_players(stage, maryam, group, outsider, link):
    await stage.game(2)
    await outsider.says(f"/start {link}_{stage.game_id}")
    assert "توی خود گروه" in outsider.sees
    await maryam.taps("🕹", group)
    await stage.wait(DAY)
    assert "توی خود گروه" not in await maryam.says(f"/start {link}_{stage.game_id}")


@pytest.mark.parametrize("games_since", [0, 1])
async def test_who_has_left_gets_no_seat_by_a_rematch(stage, sara, ali, group, games_since):
    group.hides_members = True
    await stage.game(2)
    await win(stage, (await running(stage))[0])
    for _ in range(games_since):
        await opens_a_game_with_a_computer(sara, group)
        await sara.plays("/resign")
    await stage.wait(3 * DAY)
    stage.world.leave(ali.person, group)
    await stage.settle()
    assert "توی خود گروه" in await ali.taps("🔁")


async def test_a_lobby_that_a_channel_opened_counts_against_who_sits_first(stage, ali, group):
    await ali.says("/start")
    for _ in range(5):
        await opens_a_game_with_a_computer(ali, group)
    stage.world.write_as_chat(CHANNEL_SENDER, group, "/newgame")
    await stage.settle()
    assert "۵ تا از بازی‌های این گروه" in await ali.taps("🙋", group)


@pytest.mark.usefixtures("every_move")
async def test_a_late_tap_on_a_table_that_has_filled_leads_to_the_next(stage, group):
    await stage.lobby(3)
    reza, negar = stage.friends[3:]
    await negar.says("/start")
    shown = negar.find("🙋", group)
    await reza.taps("🙋", group)
    assert "میز بعدی" in await negar.presses(*shown)
