"""Who may use the owner's actions, and bans and reports."""

import pytest

from tests.kit.duels import running, win
from tests.kit.modes import begun, have_met_enough, seek
from tests.kit.reading import all_text, bot_messages, fa
from tgbot.rules.clock import DAY

BANNED = "مسدودت کرده"


@pytest.mark.parametrize("command", ["/admin", "/ban 102", "/unban 102"])
async def test_to_others_and_in_a_group_the_commands_do_not_exist(owner, sara, group, command):
    assert await sara.says(command) == await sara.says("/nosuchcommand")
    await owner.says(command, group)
    assert bot_messages(group) == []


@pytest.mark.parametrize("data", ["admin::0:", "ban::0:102", "ban!::0:102"])
async def test_no_forged_tap_or_link_works(stage, owner, sara, ali, group, data):
    await ali.says("/start")
    await sara.says("/start")
    await sara.says("/help", group)
    stage.calls.clear()
    assert await sara.taps_data(data) == await sara.taps_data("nonsense")
    assert await owner.taps_data(data, group) == await owner.taps_data("nonsense", group)
    assert {call.method for call in stage.calls} <= {"getUpdates", "answerCallbackQuery"}
    await sara.says(f"/start {data.partition(':')[0].strip('!')}_102")
    assert "سلامت" not in sara.has_seen
    assert "قوانین" in await ali.says("/rules")


async def test_id_shows_the_senders_and_the_chats(sara, group):
    assert "101" in await sara.says("/id")
    assert "تو: 101\n💬 شناسهٔ این چت: -1001" in await sara.says("/id", group)


async def test_a_banned_user_loses_is_told_once_and_stays_banned_when_forgotten(
    stage, owner, sara, ali, group
):
    await stage.game(2)
    await owner.says(f"/ban {fa(ali.id)}")
    record = await stage.record()
    assert record["players"][record["winner"]]["id"] == sara.id
    for _ in range(2):
        before = ali.has_seen, all_text(group)
        await ali.says("/start")
        await ali.says("/newgame", group)
        assert (ali.has_seen, all_text(group)) == before
        await ali.plays("/forgetme")
        await stage.wait(10)
    assert ali.has_seen.count(BANNED) == 1
    await owner.says(f"/unban {ali.id}")
    assert "خوش اومدی" in await ali.says("/start")


async def test_a_ban_takes_a_user_off_the_bot_wide_table(stage, owner, sara, ali):
    await have_met_enough(stage, ali)
    await seek(sara, ali)
    await win(stage, *await running(stage))
    await ali.says("/top")
    await ali.taps("اسمم باشه")
    assert "Ali" in await sara.says("/top")
    await owner.says(f"/ban {ali.id}")
    assert "Ali" not in await sara.says("/top")


async def test_a_banned_groups_games_end_with_no_loser_and_it_hears_no_more(
    stage, owner, sara, group
):
    await begun(stage, 4)
    await stage.game(2)
    await sara.says("/riddle", group)
    await owner.says(f"/ban {group.id}")
    assert {record["status"] for record in await stage.records()} == {"cancelled"}
    await sara.says("/newgame", group)
    await stage.wait(2 * DAY)
    assert all_text(group).count("مسدود کرده") == 1
    assert "سر میز" not in all_text(group)
    await owner.says(f"/unban {-group.id}-")
    assert "سر میز" in await sara.says("/newgame", group)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("/ban", "شناسهٔ عددی"),
        ("/ban @ali", "شناسهٔ عددی"),
        ("/ban 105", "صاحب ربات"),
        ("/unban 5", "مسدود نیست"),
    ],
)
async def test_a_wrong_id_is_refused(owner, command, reply):
    assert reply in await owner.says(command)


async def test_a_report_reaches_the_owner_and_the_two_never_meet_again(stage, owner, sara, ali):
    await seek(sara, ali)
    await win(stage, *await running(stage))
    await sara.taps("🚩")
    await sara.taps("✅")
    assert f"Ali {ali.id}" in owner.sees
    await sara.plays("/forgetme")
    await seek(ali, sara)
    await stage.wait(60)
    assert await running(stage) == []
    await owner.taps("⛔️")
    await owner.taps("✅")
    assert BANNED in ali.has_seen


async def test_a_player_can_report_three_times_a_day(stage, owner, sara):
    for stranger in stage.more_friends("کیان", "پریسا", "بهرام", "نیما"):
        await seek(sara, stranger)
        await win(stage, record := (await running(stage))[0])
        popup = await sara.taps_data(f"report!:{record['id']}:0:")
    assert "روزی ۳ تا" in popup
    assert owner.has_seen.count("گزارش یه بازیکن") == 3
    await stage.wait(DAY)
    await sara.taps_data(f"report!:{record['id']}:0:")
    assert owner.has_seen.count("گزارش یه بازیکن") == 4


async def test_a_friend_cannot_be_reported(stage, owner, sara):
    await stage.game(2)
    assert "غریبه‌ای نیست" in await sara.taps_data(f"report!:{stage.game_id}:0:")
    assert "گزارش" not in owner.has_seen


async def test_a_banned_player_is_not_invited_to_a_rematch(stage, owner, sara, ali, group):
    await stage.game(2)
    assert "نمی‌شناسم" not in await owner.says(f"/ban {ali.id}")
    await sara.taps("🔁", group)
    assert BANNED in ali.sees
    assert "نمی‌شناسم" in await owner.says("/ban 999")
