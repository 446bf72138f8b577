import json

import pytest

from tests.kit.reading import last_text, text_of
from tgbot.features.ratings.service import predictions
from tgbot.rules.clock import DAY


async def predicts(friend, player):
    await friend.taps("🕹", friend.stage.group)
    await friend.taps_panel(f"🔮 {player.person.name}", "✅")


@pytest.mark.parametrize("label", ["🕹", "🎮"])
async def test_a_spectator_gets_the_public_notepad(stage, group, label):
    first, second, _ = await stage.game(3)
    await first.asks(second, "وسطی", "زوجه؟")
    spectator = stage.friends[4]
    await spectator.taps(label, group)
    for page in ("📒", f"📒 {second.person.name}"):
        await (spectator.taps_panel if label == "🕹" else spectator.taps)(page)
    text = text_of(spectator.panel) if label == "🕹" else spectator.sees
    assert ("جوابش تو راهه" in text, "کد تو" in text) == (True, False)


async def test_the_result_names_who_was_right_and_top_counts_them(stage, maryam, group):
    first, second = await stage.game(2)
    reza, negar = stage.friends[3:]
    await predicts(maryam, first)
    await predicts(reza, second)
    await negar.taps("🎮", group)
    await negar.taps(f"🔮 {first.person.name}")
    await negar.taps("✅")
    assert "پیش‌بینی تو" in negar.sees
    await first.guesses(second.code)
    assert "پیش‌بینی درست: مریم، نگار" in last_text(group)
    table = await reza.says("/top", group)
    assert table.endswith("🥇 مریم: ۱ درست از ۱\n🥈 نگار: ۱ درست از ۱\n▫️ رضا: ۰ درست از ۱")
    await stage.wait(31 * DAY)
    assert "پیش‌بینی" not in await reza.says("/top", group)
    await reza.taps("از اول تا حالا", group)
    assert "مریم: ۱ درست" in last_text(group)


async def test_a_prediction_is_sealed_and_only_a_spectators(stage, maryam, group, monkeypatch):
    first, second = await stage.game(2)
    sealing = f"predict!:{stage.game_id}:0:"
    assert "قدیمی" in await maryam.taps_data(f"{sealing}7", group)
    await predicts(maryam, first)
    assert "عوض نمی‌شه" in await maryam.taps_data(f"{sealing}1", group)
    assert "مال تماشاچی‌هاست" in await second.taps_data(f"{sealing}1", group)
    monkeypatch.setattr(predictions, "MAX_PREDICTIONS", 1)
    assert "پر شده" in await stage.friends[3].taps_data(f"{sealing}1", group)
    await first.guesses(second.code)
    assert "تموم شده" in await stage.friends[4].taps_data(f"{sealing}0", group)


async def test_a_prediction_causes_nothing_that_anyone_else_sees(stage, maryam, group):
    first, second = await stage.game(2)
    stage.calls.clear()
    await predicts(maryam, first)
    await first.asks()
    await second.taps("🕹", group)
    await second.taps("📜", group)
    for call in stage.calls:
        if call.parameters.get("receiver_user_id") != maryam.id:
            assert not {"🔮", "مریم"} & set(str(call.parameters.get("text")).split())
            assert "مریم" not in str(call.parameters)
    assert "مریم" not in json.dumps(await stage.record(), ensure_ascii=False)


async def test_a_cancelled_game_counts_no_prediction(stage, sara, maryam, group):
    first, _ = await stage.game(2)
    await predicts(maryam, first)
    await sara.says("/cancel", group)
    await sara.taps("✅", group)
    assert "پیش‌بینی" not in last_text(group) + await sara.says("/top", group)


async def test_a_new_name_and_forgetme_reach_predictions(stage, maryam, group, redis_server):
    first, second = await stage.game(2)
    await predicts(maryam, first)
    maryam.person.name = "Maryamgol"
    await maryam.says("/start")
    await first.guesses(second.code)
    assert "درست: Maryamgol" in last_text(group)
    await predicts(maryam, (await stage.game(2))[0])
    await maryam.says("/forgetme")
    await maryam.taps("✅")
    client = redis_server.client
    stored = b"".join(client.get(k) for k in client.scan_iter() if client.type(k) == b"string")
    assert b"Maryamgol" not in stored
