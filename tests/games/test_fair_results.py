"""Nobody can void a loss or award themselves a win."""

import re

import pytest
from openskill.models import PlackettLuce

from tests.kit.duels import players_of, running, win
from tests.kit.modes import begun, have_met_enough, seek
from tests.kit.reading import last_text
from tgbot.features.ratings.documents import Predictions
from tgbot.rules.clock import DAY, HOUR

UNRATED = "این بازی امتیاز نداشت"


async def forgets(friend):
    for step in (friend.says("/forgetme"), friend.taps("✅"), friend.says("/start")):
        await step


async def duel(stage, where):
    """Between Sara and Ali. Returns its record."""
    await (seek(*stage.friends[:2]) if where == "by /play" else stage.game(2))
    await stage.wait(16)  # For so long, /play holds out for a closer rating.
    (record,) = await running(stage)
    return record


async def is_rated(stage, record):
    return next(each["rated"] for each in await stage.records() if each["id"] == record["id"])


async def points_of(friend, where):
    if where == "by /play":
        return int(re.search(r"همگانیت: (\d+)", await friend.says("/top"))[1])
    table = await friend.says("/top", friend.stage.group)
    return int(re.search(rf"{friend.person.name}: (\d+) ", table)[1])


everywhere = pytest.mark.parametrize("where", ["in the group", "by /play"])


async def test_a_second_accounts_daily_code_is_of_no_use(sara, ali):
    await ali.says("/daily")
    await ali.plays("/resign")
    shown = re.search("کد این بود: (.*)", ali.has_seen)[1]
    await sara.says("/daily")
    await sara.plays(shown)
    assert [(each["status"], each["points"]) for each in await sara.tries()] == [("failed", 0)]


@everywhere
async def test_the_five_a_day_hold_across_forgetme(stage, sara, ali, where):
    rated = []
    for _ in range(7):
        await win(stage, record := await duel(stage, where), sara)
        rated.append(await is_rated(stage, record))
        await forgets(ali)
    assert rated == [True] * 5 + [False] * 2


@everywhere
async def test_they_hold_when_forgetme_itself_ends_the_games(stage, ali, where):
    rated = []
    for _ in range(6):
        for player in players_of(stage, record := await duel(stage, where)):
            await player.asks()
        await forgets(ali)
        rated.append(await is_rated(stage, record))
    assert rated == [True] * 5 + [False]


@everywhere
@pytest.mark.parametrize("how", ["resigning", "the clock"])
async def test_from_the_first_move_on_leaving_is_a_loss(stage, where, how):
    first, second = players_of(stage, record := await duel(stage, where))
    await first.asks()
    if how == "resigning":
        assert "باخت حساب می‌شه" in await first.says("/resign")
        await first.taps("✅")
    else:
        for _ in range(2):
            await second.asks()
            await stage.wait(122 if where == "by /play" else 6 * HOUR + 2)
    assert await is_rated(stage, record)
    assert await points_of(second, where) > await points_of(first, where)


async def test_leaving_before_the_first_move_is_free_three_times_a_day(stage, ali):
    cards, rated = [], []
    for where in ("by /play", "in the group", "by /play", "in the group", "by /play"):
        record = await duel(stage, where)
        cards.append("امتیازت عوض نمی‌شه" in await ali.says("/resign"))
        await ali.taps("✅")
        rated.append(await is_rated(stage, record))
        await (stage.wait(DAY) if len(rated) == 4 else forgets(ali))
    assert (cards, rated) == ([True, True, True, False, True], [False, False, False, True, False])


async def test_the_others_are_rated_without_whoever_left_at_the_start(stage, sara, group):
    first, second, third = await stage.game(3)
    await third.plays("/resign")
    await first.asks()
    await first.plays("/resign")
    assert UNRATED not in last_text(group)
    assert f"امتیاز {third.person.name} عوض نشد" in last_text(group)
    rows = re.findall(r"[🥇🥈🥉] (.*): \d+ ", await sara.says("/top", group))
    assert rows == [second.person.name, first.person.name]


async def test_a_third_account_that_leaves_does_not_lift_the_five_a_day(stage, sara, maryam, group):
    for _ in range(5):
        await win(stage, await duel(stage, "in the group"), sara)
    players = await stage.game(3)
    await maryam.plays("/resign")
    first, second = (each for each in players if each is not maryam)
    await first.guesses(second.code)
    assert "روزی فقط ۵ تا" in last_text(group)


@pytest.mark.parametrize("chat", ["private", "group"])
async def test_an_admin_has_only_a_vote_in_their_own_game(stage, sara, group, chat):
    await stage.game(2)
    await sara.says("/cancel", group if chat == "group" else None)
    await sara.taps("✅", group if chat == "group" else None)
    assert (await stage.record())["status"] == "running"


async def test_nor_can_they_cancel_it_once_they_have_been_forgotten(stage, sara, group):
    await stage.game(3)
    await forgets(sara)
    await sara.taps_data(f"cancel!:{stage.game_id}:0:", group)
    assert (await stage.record())["status"] == "running"


async def test_an_admin_who_entered_cannot_cancel_a_rivals_tournament_game(stage, sara, group):
    await begun(stage, 4)
    (other,) = [each for each in await running(stage) if sara not in players_of(stage, each)]
    await sara.taps_data(f"cancel!:{other['id']}:0:", group)
    assert len(await running(stage)) == 2


@pytest.mark.parametrize("game", ["a duel", "a tournament"])
@pytest.mark.parametrize(("by", "plays_on"), [(0, True), (4, False)], ids=["a rival", "another"])
async def test_removing_a_rival_from_the_group_wins_nothing(stage, ali, group, game, by, plays_on):
    await (stage.game(2) if game == "a duel" else begun(stage, 4))
    stage.world.leave(ali.person, group, removed_by=stage.friends[by].person)
    await stage.settle()
    assert any(ali in players_of(stage, each) for each in await running(stage)) is plays_on


@everywhere
async def test_beating_someone_who_is_forgotten_counts_as_beating_them(stage, sara, ali, where):
    for _ in range(3):
        await win(stage, await duel(stage, where), ali)
    for player in players_of(stage, await duel(stage, where)):
        await player.asks()
    await forgets(ali)
    model = PlackettLuce()
    strong, weak = model.rating(), model.rating()
    for _ in range(3):
        [strong], [weak] = model.rate([[strong], [weak]])
    [weak], _ = model.rate([[weak], [strong]])
    assert await points_of(sara, where) == round(1000 + 40 * weak.ordinal())


async def test_the_bot_wide_table_lists_a_player_after_five_different_opponents(stage, sara, ali):
    await sara.says("/top")
    await sara.taps("اسمم باشه")
    listed = []
    for opponent in (ali, ali, *stage.friends[2:], *stage.more_friends("کیان")):
        await seek(sara, opponent)
        await stage.wait(16)
        await win(stage, (await running(stage))[0], sara)
        listed.append("سارا" in await ali.says("/top"))
    assert listed == [False] * 5 + [True]


async def test_a_rename_does_not_revive_an_expired_row(stage, sara, ali):
    await have_met_enough(stage, sara)
    await win(stage, await duel(stage, "by /play"), sara)
    await sara.says("/top")
    await sara.taps("اسمم باشه")
    await stage.wait(80 * DAY)
    sara.person.name = "Sara"
    assert "🥇 Sara" in await sara.says("/top")
    await stage.wait(11 * DAY)
    sara.person.name = "Sarah"
    assert "هنوز اسم کسی" in await sara.says("/top")
    for label in ("اسمم نباشه", "اسمم باشه"):
        await sara.taps(label)
    assert "بازی کن تا اسمت برگرده" in sara.sees


async def test_a_game_with_a_computer_cannot_be_predicted(stage, sara, maryam, group):
    await stage.lobby(1)
    for label in ("🤖 ربات", "🤖 آسون", "▶️"):
        await sara.taps(label, group)
    await maryam.taps("🕹", group)
    assert "🔮" not in str(maryam.panel)
    game_id = (await stage.record())["id"]
    assert "بازی‌های امتیازی" in await maryam.taps_data(f"predict!:{game_id}:0:1", group)


async def test_a_prediction_counts_for_nothing_if_the_game_turns_out_unrated(stage, maryam, group):
    _, second = await stage.game(2)
    await maryam.taps("🕹", group)
    await maryam.taps_panel("🔮", "✅")
    await second.plays("/resign")
    assert "پیش‌بینی‌ها" not in await maryam.says("/top", group)


async def test_predictions_close_when_everyone_has_had_three_turns(stage, maryam, group):
    first, second = await stage.game(2)
    for player in (first, second, first, second, first):
        await player.asks()
    await maryam.taps("🕹", group)
    await maryam.taps_panel("🔮")
    await second.asks()
    assert "وقت پیش‌بینی تموم شده" in await maryam.taps_panel("✅")
    assert Predictions.of(await stage.match()).by_spectator == {}


@pytest.mark.parametrize("ending", ["cancelled", "abandoned"])
async def test_a_loss_stands_if_the_others_do_not_finish(stage, sara, group, ending):
    first, *others = await stage.game(3)
    await first.asks()
    await first.plays("/resign")
    for friend in others if ending == "cancelled" else ():
        await friend.plays("/cancel")
    while await running(stage):
        await stage.wait(15 * HOUR)
    assert (await stage.record())["status"] == ending
    assert f"🥉 {first.person.name}" in await sara.says("/top", group)


async def test_an_admin_cannot_cancel_their_prediction_away(stage, group):
    await stage.game(2)
    admin = stage.friends[4]
    await admin.taps("🕹", group)
    await admin.taps_panel("🔮", "✅")
    await stage.admin_cancels()
    assert "نگار: ۰ درست از ۱" in await admin.says("/top", group)
