"""/play, and the bot-wide table."""

import pytest

from tests.kit.duels import players_of, running, win
from tests.kit.modes import have_met_enough, seek
from tests.kit.reading import bot_messages, shows
from tgbot.chat.profiles import User
from tgbot.features.matchmaking.documents import RatedPlayer
from tgbot.features.matchmaking.rules import CHOOSY_SECONDS
from tgbot.rules.clock import DAY, MINUTE
from tgbot.rules.rating import Standing
from tgbot.store.transaction import Transaction


async def rate(stage, points):
    store = Transaction(stage.database, 0)
    for friend, each in points.items():
        store.put(user := User(id=friend.id))
        RatedPlayer.of(user).standing = Standing("", 3 + (each - 1000) / 40, 1)
    await store.commit()


async def pairs(stage):
    return {frozenset(players_of(stage, record)) for record in await running(stage)}


async def test_two_strangers_meet_and_their_game_is_rated(stage, sara, ali):
    assert "اسم تلگرامت رو می‌بینه" in await sara.says("/play")
    await sara.taps("سریع")
    assert shows(sara.chat, "🤖")
    await stage.restart()
    await seek(ali)
    (record,) = await running(stage)
    assert (record["mode"], record["rated"], record["chat"]) == ("private", True, None)
    assert "۲ دقیقه دیگه" in players_of(stage, record)[0].has_seen
    assert not any(shows(friend.chat, "✖️") for friend in (sara, ali))
    await players_of(stage, record)[0].taps("❓")
    assert not any(shows(friend.chat, "💡") for friend in (sara, ali))
    await win(stage, record, sara)
    assert "امتیاز همگانیت: ۱۱" in sara.sees
    assert "امتیاز همگانیت: ۹" in ali.sees
    assert "🤝 حریف پیدا کن" in ali.buttons
    entities = [
        e
        for f in (sara, ali)
        for m in bot_messages(f.chat)
        for e in m.get("entities", m.get("caption_entities"))
    ]
    assert "text_mention" not in {entity["type"] for entity in entities}


async def test_paces_do_not_mix_and_nobody_waits_twice(stage, sara, ali, maryam):
    await seek(sara, pace="سر فرصت")
    for _ in range(2):
        await sara.taps_data("seek::0:quick")
    await seek(ali, pace="سر فرصت")
    assert await running(stage) == []
    assert "دارم دنبال حریف" in await ali.says("/play")
    await stage.wait(20 * MINUTE)
    await stage.wait(16 * 60 * MINUTE)
    await seek(maryam, pace="سر فرصت")
    assert await pairs(stage) == {frozenset((ali, maryam))}


async def test_the_nearest_in_rating_comes_first_and_then_anyone(stage, sara, ali, maryam):
    reza = stage.friends[3]
    await rate(stage, {sara: 1000, ali: 1250, maryam: 1140, reza: 1900})
    await seek(sara, ali, reza)
    assert await running(stage) == []
    await seek(maryam)
    assert await pairs(stage) == {frozenset((ali, maryam))}
    await stage.wait(CHOOSY_SECONDS)
    assert frozenset((sara, reza)) in await pairs(stage)


async def test_playing_the_computer_meanwhile_keeps_the_place(stage, sara, ali):
    await seek(sara)
    await sara.plays_computer("آسون")
    await seek(ali)
    assert sorted(record["mode"] for record in await running(stage)) == ["private", "solo"]


@pytest.mark.parametrize("way", ["✖️", "/cancel", "/leave", "/forgetme", "blocks", "lapses"])
async def test_whoever_has_gone_is_not_paired(stage, sara, ali, way):
    await seek(sara)
    if way == "blocks":
        stage.world.set_blocked(sara.person, True)
    elif way == "lapses":
        await stage.wait(10 * MINUTE - 5)
        assert "پیدا نشد" not in sara.sees
        await stage.wait(6)
        assert "پیدا نشد" in sara.sees
    elif way == "/forgetme":
        await sara.says(way)
        await sara.taps("✅")
    else:
        await (sara.says(way) if way.startswith("/") else sara.taps(way))
        assert "دیگه دنبال حریف نمی‌گردم" in sara.sees
    await seek(ali)
    await stage.wait(MINUTE)
    assert await stage.records() == []
    assert way in ("blocks", "/forgetme") or not shows(sara.chat, "✖️")


async def test_two_who_are_playing_already_get_no_second_game(stage, sara, ali, maryam):
    await seek(sara, ali, sara, ali, pace="سر فرصت")
    assert len(await running(stage)) == 1
    await seek(maryam, pace="سر فرصت")
    assert await pairs(stage) == {frozenset((sara, ali)), frozenset((sara, maryam))}


async def test_the_table_shows_only_those_who_agree(stage, sara, ali, maryam):
    await have_met_enough(stage, sara, ali)
    await seek(sara, ali)
    await win(stage, (await running(stage))[0], sara)
    assert "هنوز اسم کسی" in await maryam.says("/top")
    await ali.taps("جدول همگانی")
    await ali.taps("اسمم باشه")
    assert "🥇 Ali" in await maryam.says("/top")
    assert "سارا" not in maryam.sees
    ali.person.name = "Alireza"
    await sara.says("/top")
    await sara.taps("اسمم باشه")
    await ali.says("/help")
    assert "🥈 Alireza" in await maryam.says("/top")
    await sara.taps("اسمم نباشه")
    assert "سارا" not in await maryam.says("/top")
    await stage.wait(91 * DAY)
    assert "هنوز اسم کسی" in await maryam.says("/top")


async def test_a_rating_cannot_be_farmed(stage, sara, ali):
    await seek(sara, ali)
    await ali.says("/resign")
    await ali.taps("✅")
    for _ in range(6):
        await seek(sara, ali)
        await stage.wait(CHOOSY_SECONDS)
        await win(stage, (await running(stage))[0], sara)
    assert "روزی فقط ۵" in sara.sees
    assert sum(record["rated"] for record in await stage.records()) == 5


async def test_two_who_wait_during_their_game_are_paired_when_it_ends(stage, sara, ali):
    await seek(sara, ali, sara, ali)
    await stage.wait(MINUTE)
    await win(stage, (await running(stage))[0])
    await stage.wait(1)
    assert len(await stage.records()) == 2
