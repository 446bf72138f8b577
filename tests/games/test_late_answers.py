import re

import pytest

from tests.kit.reading import all_text, bot_messages, last_text
from tests.kit.stage import LATE, PUBLIC, WHISPER, wrong
from tgbot.rules.clock import HOUR

ANSWER = re.compile("🟢|🔴")
QUESTION = "«کارت وسطیت زوجه؟»"


async def asks_parity(asker, target):
    """Returns the line that will tell the others the answer."""
    await asker.asks(target, relation="زوجه؟")
    answer = "🔴 نه" if target.code[1] % 2 else "🟢 بله"
    return f"جواب {target.person.name} به {asker.person.name}: {QUESTION} {answer}"


@pytest.mark.parametrize(
    ("players", "taps", "rule"),
    [
        (2, (), "public"),
        (3, (), "late"),
        (4, (), "late"),
        (2, LATE, "late"),
        (3, PUBLIC, "public"),
        (4, WHISPER, "whisper"),
        (3, (*WHISPER, "بسته به تعداد"), "late"),
    ],
)
async def test_the_number_of_players_decides_unless_the_lobby_has(stage, players, taps, rule):
    await stage.game(players, *taps)
    assert (await stage.record())["rules"]["answers"] == rule


@pytest.mark.parametrize(("label", "rule"), [(*PUBLIC, "public"), ("۲۴ ساعت", "late")])
async def test_a_group_keeps_the_rule_it_chose_and_no_other(stage, sara, group, label, rule):
    await sara.says("/settings", group)
    await sara.taps(label, group)
    await stage.game(3)
    assert (await stage.record())["rules"]["answers"] == rule


async def test_a_rematch_that_loses_a_player_is_played_as_a_duel(stage, group):
    first, second, third = await stage.game(3)
    await first.guesses(second.code, second)
    await first.taps("یه دست دیگه", group)
    await third.taps("من نیستم", group)
    await second.taps("منم هستم", group)
    if len(await stage.records()) == 1:
        await first.taps("شروع بازی", group)
    rules = {len(r["players"]): r["rules"]["answers"] for r in await stage.records()}
    assert rules == {3: "late", 2: "public"}


@pytest.mark.usefixtures("every_move")
async def test_the_others_hear_an_answer_with_the_askers_next_move(stage, group):
    first, second, third = await stage.game(3)
    freed = await asks_parity(first, third)
    assert ANSWER.search(first.sees)
    assert ANSWER.search(third.sees)
    assert f"{QUESTION}\n⏳ جوابش رو بعد از نوبت بعدی {first.person.name}" in last_text(group)
    assert f"{QUESTION} ⏳ جوابش تو راهه" in second.sees
    assert not ANSWER.search(second.has_seen + await second.says("/board"))

    await second.asks(first)
    await third.asks(first)
    assert not ANSWER.search(all_text(group) + await third.says("/board", group))
    before = len(bot_messages(group))
    await first.asks(second)
    assert len(bot_messages(group)) == before + 1
    assert freed in last_text(group)
    assert len(ANSWER.findall(last_text(group))) == 1
    assert f"📒 {third.person.name}: " in second.sees
    await second.taps("📒")
    await second.taps(f"📒 {third.person.name}")
    assert (QUESTION in second.sees, "تو راهه" in second.sees) == (True, False)


@pytest.mark.parametrize("how", ["missed turn", "wrong guess", "resignation", "win", "cancelled"])
@pytest.mark.usefixtures("every_move")
async def test_every_way_of_freeing_an_answer_tells_it_once(stage, group, how):
    first, second, third = await stage.game(3)
    freed = await asks_parity(first, third)
    if how in ("missed turn", "wrong guess"):
        await second.asks(first)
        await third.asks(first)
    assert freed not in all_text(group)
    if how == "missed turn":
        await stage.wait(6 * HOUR + 2)
    elif how == "wrong guess":
        await first.guesses(wrong(second.code), second)
    elif how == "win":
        await second.guesses(first.code, first)
    elif how == "cancelled":
        await stage.admin_cancels()
    else:
        await first.says("/resign", group)
        await first.taps("✅", group)
    if how in ("win", "cancelled"):  # The result is kept short, and the history has every answer.
        assert freed not in all_text(group)
        assert freed.partition(": ")[2] in await second.says("/board")
    else:
        assert freed in last_text(group)
        assert all_text(group).count(freed) == 1


@pytest.mark.usefixtures("every_move")
async def test_no_answer_is_lost_when_computers_finish_in_silence(stage, sara, group):
    await stage.lobby(1)
    for _ in range(3):
        await sara.seats_computer("متوسط", group)
    await sara.asks()
    await sara.says("/resign")
    await sara.taps("✅")
    assert (await stage.record())["status"] == "finished"
    promised = re.findall("(«.*»).*\n⏳ جوابش رو", all_text(group))
    assert len(promised) >= 4
    history = await sara.says("/board")
    while "⏪ قبلی‌ها" in sara.buttons:
        await sara.taps("⏪")
        history += sara.sees
    assert set(promised) <= set(re.findall("(«.*») (?:🟢|🔴)", history))


async def test_the_confirm_card_says_when_the_answer_is_already_on_its_way(stage):
    first, second, third = await stage.game(3)
    await asks_parity(first, third)
    await second.drafts_question(third, relation="زوجه؟")
    assert "جوابش تا نوبت بعدیت بهت می‌رسه" in second.sees
    assert "از همین الان می‌دونی" not in second.sees
