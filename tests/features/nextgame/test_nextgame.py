import pytest

from tests.kit.reading import last_text
from tgbot.rules.clock import DAY

OPEN = "یه میز باز شد"


async def test_a_member_is_told_once_and_can_join_from_the_message(stage, sara, maryam, group):
    await maryam.says("/start")
    assert "خبرت می‌کنم" in await maryam.says("/nextgame", group)
    await stage.lobby(1)
    await maryam.taps("🙋")
    assert "مریم" in last_text(group)
    await sara.taps("▶️", group)
    await sara.says("/newgame", group)
    assert maryam.has_seen.count(OPEN) == 1


async def test_the_button_under_a_result_leads_a_newcomer_to_start_the_bot(
    stage, sara, maryam, group
):
    await stage.game(2)
    await sara.plays("/resign")
    await maryam.taps("🔔", group)
    assert "خبرت می‌کنم" in maryam.sees
    await sara.taps("یه دست دیگه", group)
    assert OPEN not in maryam.has_seen
    await stage.friends[3].says("/newgame", group)
    assert OPEN in maryam.sees


@pytest.mark.parametrize("ending", ["a week", "leaving", "/forgetme", "opening"])
async def test_the_wait_ends_without_a_message(stage, maryam, group, ending):
    await maryam.says("/start")
    await maryam.says("/nextgame", group)
    if ending == "a week":
        await stage.wait(7 * DAY + 1)
    elif ending == "leaving":
        stage.world.leave(maryam.person, group)
    elif ending == "opening":
        await maryam.says("/newgame", group)
    else:
        await maryam.plays(ending)
        await maryam.says("/start")
    await stage.lobby(1)
    assert OPEN not in maryam.has_seen


async def test_the_message_is_silent_in_the_readers_own_night(stage, ali, maryam, group):
    await maryam.says("/settings Toronto")
    await ali.says("/start")
    for friend in (ali, maryam):
        await friend.says("/nextgame", group)
    await stage.lobby(1)
    told = (c.parameters for c in stage.sent("sendMessage") if "باز شد!" in c.parameters["text"])
    assert {p["chat_id"]: bool(p.get("disable_notification")) for p in told} == {
        ali.id: False,
        maryam.id: True,
    }
