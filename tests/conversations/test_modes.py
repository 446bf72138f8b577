"""A mode is what its row in the table says."""

from tgbot.rules.modes import TRAITS, Mode, Sequel, Traits


async def test_a_row_decides_hints_rating_statistics_and_what_follows(stage, sara, monkeypatch):
    strict = Traits(rated=True, hints=False, in_statistics=False, sequel=Sequel.NOTHING)
    monkeypatch.setitem(TRAITS, Mode.SOLO, strict)
    await sara.says("/start")
    await sara.plays_computer("متوسط")
    await sara.taps("❓")
    assert not any("💡" in label for label in sara.buttons)
    await sara.taps("✖️")
    await sara.guesses([1, 1, 1])
    record = await stage.record()
    assert record["rated"]
    assert sorted(label[0] for label in sara.buttons) == ["📜", "🔍"]
    assert "نمی‌شناسم" in await sara.taps_data(f"rematch:{record['id']}:0:")
    assert "هنوز بازی‌ای" in await sara.says("/stats")
