"""What ties the modes together: the welcome, invitations, records of duels, and forgetting."""

import re
from urllib.parse import parse_qs, urlsplit

from tests.conversations.test_matchmaking import seek
from tests.conversations.test_tournaments import begun
from tests.kit.duels import players_of, running, win
from tests.kit.friend import Friend
from tests.kit.reading import all_text, buttons_of, last_text
from tests.store.test_lifetimes import BOUNDED
from tgbot.store.backup import back_up, restore


async def test_the_welcome_has_six_buttons_and_the_next_best_thing_first(stage, sara):
    async def first_button():
        await sara.says("/start")
        assert len(sara.buttons) <= 6
        return sara.latest["reply_markup"]["inline_keyboard"][0][-1]["text"]

    assert await first_button() == "🎓 یادم بده"
    assert await first_button() == "🗝 کد روز"
    await sara.says("/daily")
    assert await first_button() == "🗝 کد روز"
    await sara.plays_daily()
    assert await first_button() == "🤝 حریف پیدا کن"
    await sara.plays_computer("آسون")
    assert (await first_button()).startswith("🔔 نوبتت")


async def test_an_invitation_comes_with_a_sentence(sara):
    card = await sara.says("/newgame")
    shared = parse_qs(urlsplit(sara.find("📨")[1]["url"]).query)
    assert "بریک د کد" in shared["text"][0]
    assert f"{shared['text'][0]}\n{shared['url'][0]}" in card


async def test_the_record_between_two_spans_every_kind_of_duel(stage, sara, ali, maryam, group):
    await stage.game(2)
    await win(stage, (await running(stage))[0], sara)
    assert re.search("رودررو.*سارا ۱ برد", last_text(group))
    await stage.invite(ali, sara)
    await ali.taps("▶️")
    await win(stage, (await running(stage))[0], sara)
    await seek(sara, ali)
    await win(stage, (await running(stage))[0], ali)
    assert "سارا ۲ برد" in ali.sees
    assert "Ali ۱ برد" in ali.sees
    first, second, _ = await stage.game(3)
    await first.guesses(second.code, second)
    assert "رودررو" not in last_text(group)
    assert "با Ali: ۲ برد، ۱ باخت" in await sara.says("/stats")
    assert "با سارا: ۱ برد، ۲ باخت" in await ali.says("/stats", group)
    assert "دونفره" not in await maryam.says("/stats")


async def test_a_group_is_not_told_of_strangers_unless_they_are_named(stage, sara, ali, group):
    await seek(sara, ali)
    await win(stage, (await running(stage))[0], sara)
    assert "Ali" not in await sara.says("/stats", group)
    await ali.says("سلام", group)
    await sara.replies("/stats", list(group.messages.values())[-1])
    assert "با Ali: ۱ برد" in last_text(group)


async def a_bit_of_everything(stage, friend):
    """Leaves the friend named in every kind of document."""
    group, other = stage.group, stage.friends[0]
    await friend.says("/daily", group)
    await friend.taps("🗝", group)
    await friend.plays_daily()
    await friend.taps("🔔")
    await seek(friend, other)
    await win(stage, (await running(stage))[0], friend)
    await friend.says("/top")
    await friend.taps("نشون بده")
    card = await friend.sends_inline(group, "challenge")
    await stage.friends[2].presses(card, buttons_of(card)[0])
    await begun(stage, 4)
    await seek(friend, pace="سر فرصت")


async def test_forgetting_leaves_the_user_in_no_key(stage, redis_server):
    friend = stage.friends[1] = Friend(stage, 987654321, "Zarathustra")
    stage.group.members[friend.id] = "member"
    await a_bit_of_everything(stage, friend)
    naming = {
        line.partition(":")[0]
        for line in stage.stored(redis_server).splitlines()
        if "987654321" in line
    }
    assert naming >= {"ranking", "tournament", "seekers", "ladder", "rivalry", "rivals"}
    await friend.says("/forgetme")
    await friend.taps("✅")
    left = [
        line
        for line in stage.stored(redis_server).splitlines()
        if re.search("987654321|Zarathustra", line) and not line.startswith(("chat:", "card:"))
    ]
    assert left == []


async def test_all_of_it_expires_and_is_backed_up(stage, ali, redis_server, tmp_path):
    await a_bit_of_everything(stage, ali)
    await stage.stop()
    client, prefix = redis_server.client, stage.database.prefix
    lasting = {k.decode().removeprefix(prefix) for k in client.scan_iter() if client.ttl(k) == -1}
    assert {key.partition(":")[0] for key in lasting} <= BOUNDED

    def kept():
        lines = stage.stored(redis_server).splitlines()
        passing = ("lease:", "processes", "picture:", "inbox:", "outbox:", "seen:")
        return sorted(line for line in lines if not line.startswith(passing))

    before = kept()
    await back_up(stage.database, tmp_path / "backup", lambda *_: None)
    client.flushall()
    await restore(stage.database, tmp_path / "backup", lambda *_: None)
    assert kept() == before
    await stage.start()
    record = next(record for record in await running(stage) if record["mode"] == "tournament")
    winner = await win(stage, record, players_of(stage, record)[1])
    assert f"۱. {winner.person.name}: ۱ امتیاز" in all_text(stage.group)
