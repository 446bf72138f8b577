"""What ties the modes together: the welcome, invitations, and records of duels."""

import re
from urllib.parse import parse_qs, urlsplit

from tests.kit.duels import players_of, running, win
from tests.kit.modes import a_bit_of_everything, seek
from tests.kit.reading import all_text, last_text
from tests.store.test_lifetimes import BOUNDED
from tgbot.store.backup.operations import back_up, restore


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


async def test_a_stranger_keeps_the_name_that_was_seen_and_no_group_is_told(
    stage, sara, ali, group
):
    await seek(sara, ali)
    await win(stage, (await running(stage))[0], sara)
    ali.person.name = "Alireza"
    await ali.says("/help")
    assert "با Ali: ۱ برد" in await sara.says("/stats")
    await ali.says("سلام", group)
    await sara.replies("/stats", list(group.messages.values())[-1])
    assert "Ali" not in last_text(group)


async def test_a_group_is_told_the_record_with_whoever_is_named(stage, sara, ali, group):
    await stage.invite(ali, sara)
    await ali.taps("▶️")
    await win(stage, (await running(stage))[0], sara)
    assert "Ali" not in await sara.says("/stats", group)
    await ali.says("سلام", group)
    await sara.replies("/stats", list(group.messages.values())[-1])
    assert "با Ali: ۱ برد" in last_text(group)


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
