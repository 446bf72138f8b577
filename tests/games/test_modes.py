"""A mode is what its row in the table says."""

from tgbot.games.documents.match import SoloMatch
from tgbot.rules.modes import Traits


async def test_a_row_decides_hints_rating_statistics_and_what_follows(stage, sara, monkeypatch):
    strict = Traits(rated=True, hints=False, in_statistics=False, has_rematch=False)
    monkeypatch.setattr(SoloMatch, "mode_traits", strict)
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
