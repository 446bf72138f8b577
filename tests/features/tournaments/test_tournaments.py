"""Tournaments, from the sign-up card to the podium."""

import re

import pytest

from tests.kit.duels import players_of, running, win
from tests.kit.faults import hurry, with_limits
from tests.kit.modes import begun, finish_all, finish_round, sign_up
from tests.kit.reading import all_text, bot_messages, fa, labels_of, last_text, text_of
from tgbot.features.tournaments.documents import StoredTournament
from tgbot.features.tournaments.rules import tournament
from tgbot.features.tournaments.service import rounds as rounds_service
from tgbot.games.service import dealing
from tgbot.playground.world import ANONYMOUS_ADMIN
from tgbot.rules.clock import DAY, HOUR, MINUTE
from tgbot.store.transaction import Transaction


def card_in(chat):
    (card,) = [m for m in bot_messages(chat) if "🏟 مسابقه" in text_of(m) and "photo" not in m]
    return card


async def playing_in(stage, round_number):
    records = [record for record in await stage.records() if record["round"] == round_number]
    return {friend for record in records for friend in players_of(stage, record)}


async def test_a_game_night_for_seven(stage, group):
    friends = await begun(stage, 7, "۲ دقیقه", "از همه ۶ تا")
    first = (await running(stage))[0]
    assert (first["mode"], first["round"], first["chat"]) == ("tournament", 1, group.id)
    assert first["rules"] == {"deck": "even", "questions": "table", "answers": "public"}
    assert "۲ دقیقه دیگه" in players_of(stage, first)[0].sees
    assert sum("استراحت می‌کنی" in friend.sees for friend in friends) == 1
    await finish_all(stage)

    records = await stage.records()
    assert sorted(record["round"] for record in records) == sorted([1, 2, 3, 4] * 3)
    assert len({frozenset(players_of(stage, record)) for record in records}) == 12
    assert len({record["tournament"] for record in records}) == 1
    card, *rounds, podium = bot_messages(group)
    assert len([c for c in stage.sent("sendMessage") if c.parameters["chat_id"] < 0]) == 5
    assert [f"دور {fa(n)} از ۴" in text_of(line) for n, line in enumerate(rounds, 1)] == [True] * 4
    assert "photo" in podium
    points = {
        friend: friend.has_seen.count("استراحت می‌کنی")
        + sum(r["players"][r["winner"]]["id"] == friend.id for r in records)
        for friend in friends
    }
    for friend, scored in points.items():
        assert f"{friend.person.name}: {fa(scored)} امتیاز" in text_of(card)
        assert re.search(r"بین ۷ نفر \w+ شدی", friend.sees)
    assert (
        f": {fa(max(points.values()))} امتیاز" in text_of(podium).partition("🥇")[2].splitlines()[0]
    )
    assert "کد تو" not in all_text(group)
    assert "🥇" in await friends[0].says("/top", group)


async def test_signing_up(stage, sara, ali, maryam, group):
    await sara.says("/tournament", group)
    await sara.taps("🙋 منم هستم", group)
    assert "اسمت رو نوشتم" in sara.sees
    await ali.presses(card_in(group), join_button(group))
    assert "قبلاً نوشتم" in await ali.presses(card_in(group), join_button(group))
    await maryam.says("/start")
    await maryam.says("/join", group)
    assert "(۳ از ۶۴):\nسارا، Ali، مریم" in text_of(card_in(group))
    assert "حداقل ۴" in await sara.taps("▶️", group)
    for label in ("▶️", "⚙️", "🛑"):
        assert "برگزارکننده" in await ali.taps(label, group)
    await ali.taps("🚪", group)
    stage.world.set_blocked(maryam.person, True)
    assert "(۱ از ۶۴)" in await ali.says("/tournament", group)
    assert card_in(group) == bot_messages(group)[-1]
    assert "فقط توی گروه" in await ali.says("/tournament")


def join_button(chat):
    return card_in(chat)["reply_markup"]["inline_keyboard"][-2][0]


async def test_a_full_tournament_refuses_and_names_its_limit(stage, group, monkeypatch):
    monkeypatch.setattr(tournament, "MAX_ENTRANTS", 4)
    await sign_up(stage, 4)
    await stage.friends[4].says("/start")
    assert "حداکثر ۴" in await stage.friends[4].taps("🙋", group)


async def test_a_crowd_signs_up_at_once_within_the_groups_limit(stage, sara, group):
    crowd = stage.more_friends(*["مهمان"] * 40)
    for friend in (sara, *crowd):
        await friend.says("/start")
    await sara.says("/tournament", group)
    await with_limits(stage)
    card, button = sara.find("🙋", group)
    for friend in crowd:
        stage.world.tap(friend.person, card, button["callback_data"])
    await hurry(stage)
    assert "(۴۱ از ۶۴)" in last_text(group)
    assert len(stage.sent("editMessageText")) < 10


async def test_a_sign_up_that_never_begins_lapses_and_makes_way(stage, sara, ali, group):
    await sign_up(stage, 2)
    await stage.wait(47 * HOUR + 1)
    assert "شروع نشد" in last_text(group)
    assert "شروع نشد" in ali.sees
    await stage.wait(11 * MINUTE)
    assert bot_messages(group) == []
    assert "(۱ از ۶۴)" in await ali.says("/tournament", group)


async def test_any_game_can_be_watched_or_played_from_the_card(stage, group):
    await begun(stage, 4)
    watcher = stage.friends[4]
    assert sum(label.startswith("👀") for label in labels_of(card_in(group))) == 2
    for record in await running(stage):
        starter, other = players_of(stage, record)
        label = f"👀 {starter.person.name} و {other.person.name}"
        await watcher.taps(label, group)
        assert "داری تماشا می‌کنی" in text_of(watcher.panel)
        assert "کد تو" not in text_of(watcher.panel)
    await starter.taps(label, group)
    await starter.taps_panel("❓", "وسطی", "زوجه؟", "✅")
    assert "نوبت توئه" in other.sees
    await other.says(f"/guess {fa(*record['players'][0]['code'])}", group)
    await other.taps("✅", group)
    assert f"۱. {other.person.name}: ۱ امتیاز" in text_of(card_in(group))
    assert len(bot_messages(group)) == 2


async def test_a_large_table_has_pages_for_whoever_taps(stage, group):
    friends = await begun(stage, 18)
    last = text_of(card_in(group))
    hidden = next(f for f in friends if f" {f.person.name}:" not in last)
    await friends[0].taps("بعدی‌ها", group)
    assert f" {hidden.person.name}:" in text_of(friends[0].panel)
    assert text_of(card_in(group)) == last
    assert f" {hidden.person.name}:" in await hidden.says("/tournament")
    watched = {
        label for m in (card_in(group), hidden.latest) for label in labels_of(m) if "👀" in label
    }
    assert len(watched) == 9


async def test_no_shows_are_not_paired_again_and_stall_nothing(stage, group):
    await begun(stage, 6, "۲ دقیقه")
    played, half_played, deserted = await running(stage)
    await win(stage, played)
    present, absent = players_of(stage, half_played)
    for _ in range(2):
        await present.plays("کارت وسطیت زوجه؟")
        await stage.wait(2 * MINUTE + 1)
    await stage.wait(2 * MINUTE + 1)
    await stage.wait(1)
    gone = {absent, *players_of(stage, deserted)}
    assert all("برات حریف نمی‌ذارم" in friend.sees for friend in gone)
    assert text_of(card_in(group)).count("امتیاز 🚪") == 3
    assert len(await playing_in(stage, 2)) == 2
    await finish_all(stage)
    assert not gone & (await playing_in(stage, 2) | await playing_in(stage, 3))
    assert "حریفِ تازه نمونده" in last_text(group)


async def test_if_nobody_comes_it_ends_without_a_podium(stage, group):
    await begun(stage, 5, "۲ دقیقه")
    for _ in range(4):
        await stage.wait(2 * MINUTE + 1)
    assert "قهرمان هم نداریم" in last_text(group)
    assert "photo" not in bot_messages(group)[-1]


@pytest.mark.parametrize("way", ["withdraws", "leaves", "is forgotten"])
@pytest.mark.parametrize("when", ["in a game", "between games"])
async def test_whoever_goes_is_not_paired_again(stage, sara, group, way, when):
    await begun(stage, 4)
    (own,) = [record for record in await running(stage) if sara in players_of(stage, record)]
    if when == "between games":
        await win(stage, own, sara)
    if way == "leaves":
        stage.world.leave(sara.person, group)
        await stage.settle()
    elif way == "withdraws":
        await sara.taps("🚪", group)
        assert "مال تو نیست" in await stage.friends[1].taps("✅", group)
        await sara.taps("✅", group)
    else:
        await sara.says("/forgetme")
        await sara.taps("✅")
        assert "سارا" not in text_of(card_in(group))
    assert len(await running(stage)) == 1
    await finish_round(stage)
    assert len(await playing_in(stage, 2) - {sara}) == 2
    tournament_id = (await running(stage))[0]["tournament"]
    stored = await Transaction(stage.database, 0).get(StoredTournament, tournament_id)
    assert stored.tournament.organiser == stage.friends[1].id, "the next to have signed up"


async def test_a_cancelled_game_is_nothing_for_both(stage, group):
    await begun(stage, 4)
    cancelled, _ = await running(stage)
    for friend in players_of(stage, cancelled):
        await friend.taps_data(f"cancel!:{cancelled['id']}:0:")
    await finish_round(stage)
    assert text_of(card_in(group)).count("۰ امتیاز") == 3
    assert len(await playing_in(stage, 2)) == 4


async def test_it_goes_on_through_an_upgrade_a_lock_and_midnight(stage, sara):
    small = stage.add_group(-5, "group")
    await begun(stage, 4, "۲۴ ساعت", chat=small)
    upgraded = stage.world.upgrade(small, -1005)
    stage.world.announce_upgrade(small, sara.person)
    await stage.settle()
    assert "دور ۱ از ۳" in text_of(card_in(upgraded))
    assert {record["chat"] for record in await running(stage)} == {-1005}
    await stage.wait(20 * HOUR)
    upgraded.locked = True
    await finish_round(stage)
    upgraded.locked = False
    await finish_all(stage)
    assert "بعد از ۳ دور" in text_of(card_in(upgraded))
    assert "photo" in bot_messages(upgraded)[-1]


async def test_a_leagues_card_is_remembered_for_as_long_as_the_league(stage, redis_server):
    await begun(stage, 4)
    (key,) = redis_server.client.keys(f"{stage.database.prefix}card:-*")
    assert redis_server.client.ttl(key) > 100 * DAY


@pytest.mark.logs_errors
async def test_a_failure_or_a_restart_between_rounds_pairs_the_round_once(stage, monkeypatch):
    await begun(stage, 4)
    begin_for, dealt = dealing.begin_for, []

    async def failing_halfway(*arguments):
        dealt.append(await begin_for(*arguments))
        assert len(dealt) != 2

    monkeypatch.setattr(rounds_service, "begin_for", failing_halfway)
    await finish_round(stage)
    assert await running(stage) == []
    await stage.restart()
    await stage.start()
    await stage.wait(HOUR + 1)
    await stage.wait(1)
    assert [record["round"] for record in await running(stage)] == [2, 2]


async def test_two_taps_on_begin_deal_one_round(stage, sara, group):
    await sign_up(stage, 4)
    begin = sara.find("▶️", group)
    await sara.presses(*begin)
    assert "شروع شده" in await sara.presses(*begin)
    assert len(await stage.records()) == 2


async def test_an_admin_who_did_not_enter_can_end_it_and_another_be_begun(stage, ali, group):
    admin = stage.friends[4]
    group.members[admin.id] = "administrator"
    await begun(stage, 4)
    winner = await win(stage, (await running(stage))[0])
    await admin.taps("🛑", group)
    assert "خودش توش نبوده" in await ali.taps("✅", group)
    await admin.taps("✅", group)
    assert sorted(record["status"] for record in await stage.records()) == ["cancelled", "finished"]
    assert (
        f"به خواست نگار\nنیمه‌کاره موند، پس قهرمان نداره.\n\n۱. {winner.person.name}"
        in last_text(group)
    )
    assert not re.search("🥇|🥈|🥉", all_text(group) + winner.has_seen)
    assert "photo" not in bot_messages(group)[-1]
    await stage.wait(HOUR)
    assert len(await stage.records()) == 2
    assert "(۱ از ۶۴)" in await ali.says("/tournament", group)
    await winner.taps("جدول مسابقه")
    assert "متوقف شد" in winner.sees


async def test_its_games_count_towards_no_limit(stage, sara, group, monkeypatch):
    monkeypatch.setattr("tgbot.games.service.limits.MAX_GAMES_PER_PLAYER", 1)
    monkeypatch.setattr("tgbot.games.service.limits.MAX_GAMES_PER_GROUP", 1)
    await stage.lobby(1)
    await begun(stage, 4)
    assert len(await running(stage)) == 2
    await sara.says("/leave", group)
    await sara.says("/daily")
    assert "سر میز (۱ از ۴)" in await sara.says("/newgame", group)
    assert "هر نفر حداکثر" in await sara.says("/newgame")


async def test_another_group_and_an_outsider_cannot_reach_it(stage, sara, group):
    await sign_up(stage, 2)
    data, other, outsider = (
        sara.find("🙋", group)[1]["callback_data"],
        stage.add_group(-7),
        stage.friends[4],
    )
    await outsider.says("/help", other)
    assert "پیدا نکردم" in await outsider.taps_data(data, other)
    group.members[outsider.id] = "left"
    await outsider.says("/start")
    assert "عضوش نیستی" in await outsider.taps_data(data)


async def test_stopping_leaves_a_bye_its_point_and_ranks_it_below_a_win(stage, group):
    await begun(stage, 5)
    (admin,) = stage.more_friends("داور")
    group.members[admin.id] = "administrator"
    assert not re.search(r"^\d\.", text_of(card_in(group)), re.MULTILINE), "nobody has a place yet"
    resting = re.search("☕️ (.*) این دور", all_text(group))[1]
    winner = await win(stage, (await running(stage))[0])
    await admin.taps("🛑", group)
    await admin.taps("✅", group)
    rows = re.findall(r"(\d)\. (.*): ۱ امتیاز", last_text(group))
    assert rows == [("۱", winner.person.name), ("۲", resting)]


async def test_a_group_that_is_locked_at_the_end_gets_its_podium_later(stage, group):
    await begun(stage, 4)
    group.locked = True
    await finish_all(stage)
    await stage.wait(HOUR)
    group.locked = False
    for _ in range(2):
        await stage.wait(HOUR)
    assert sum("photo" in message for message in bot_messages(group)) == 1
    assert "بعد از ۳ دور" in text_of(card_in(group))


async def test_a_lobbys_commands_mean_it_only_where_they_can_mean_nothing_else(
    stage, sara, ali, group
):
    await sign_up(stage, 4)
    first, second = await stage.game(2)
    for friend, command in ((sara, "/begin"), (ali, "/leave")):
        assert "این بازی شروع شده" in await friend.says(command, group)
    await first.guesses(second.code)
    stage.world.write_as_chat(ANONYMOUS_ADMIN, group, "/begin@BreakTheCodeBot")
    await stage.settle()
    assert len(await running(stage)) == 2
    assert "دور ۱ از ۳" in await stage.friends[4].says("/board", group)
    assert "توی یه مسابقه" in await ali.says("/games")
    assert "از مسابقه می‌ری؟" in await ali.says("/leave")


async def test_another_topic_is_pointed_to_it(stage, sara, group):
    group.topics = {7: True, 8: True}
    await sara.says("/start")
    await sara.says("/tournament", group, 7)
    assert "یه تاپیک دیگه" in await sara.says("/tournament", group, 8)
    assert [message["message_thread_id"] for message in bot_messages(group)] == [7, 8]


async def test_an_upgrade_leaves_one_tournament(stage, sara, ali):
    small = stage.add_group(-5, "group")
    await sign_up(stage, 2, small)
    upgraded = stage.world.upgrade(small, -1005)
    await ali.says("/tournament", upgraded)
    stage.world.announce_upgrade(small, sara.person)
    await stage.settle()
    assert re.findall("ثبت‌نام \\(.", all_text(upgraded)) == ["ثبت‌نام (۲"]


async def test_an_admin_cannot_cancel_their_own_game_alone(stage, sara):
    await begun(stage, 4)
    await sara.says("/cancel")
    await sara.taps("✅")
    assert len(await running(stage)) == 2
