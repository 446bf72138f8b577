import pytest

from tests.kit.reading import INVISIBLE
from tgbot.features.ratings import screens as ratings_screens
from tgbot.rules.player import Level, Player
from tgbot.rules.rating import Standing
from tgbot.ui.language import language, plain
from tgbot.ui.names import player_name

FA = language("fa")


def shown(*names, more=()):
    company = (*(Player(n, name) for n, name in enumerate(names, 1)), *more)
    return [INVISIBLE.sub("", plain(player_name(FA, player, company))) for player in company]


@pytest.mark.parametrize(
    "blank",
    [
        "\u3164",
        "\u2800",
        "\u200c\u200b",
        "\ufe0f",
        "\u115f\u1160",
        "\uffa0",
        "",
        "\u2065\U000e0080",
    ],
)
def test_a_name_that_shows_as_nothing_gets_one_that_shows(blank):
    assert shown(blank, "Ali") == ["بی‌نام", "Ali"]
    assert shown(blank, "\u2800\u3164") == ["بی‌نام ۱", "بی‌نام ۲"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("علی", "علي"),
        ("کیان", "كيان"),
        ("علی", "علـی"),
        ("علی رضا", "علی‌رضا"),
        ("Ali", "Ali\u3164"),
        ("Ali", "A\u200bli"),
        ("Ali", "\u0410li"),
        ("Ali", "AIi"),
        ("Ali", "ＡＬＩ"),
        ("José", "Jose\u0301"),
    ],
)
def test_names_that_look_the_same_are_numbered(one, other):
    assert [name[-2:] for name in shown(one, other)] == [" ۱", " ۲"]


def test_namesakes_keep_their_numbers_whatever_the_turn_order():
    one, other = Player(1, "Ali"), Player(2, "Ali")
    assert player_name(FA, one, (one, other)) == player_name(FA, one, (other, one))


def test_different_names_are_left_alone():
    assert shown("علی", "ولی", "🌸", "🌼") == ["علی", "ولی", "🌸", "🌼"]


def test_nobody_can_pass_for_a_computer_or_for_a_numbered_namesake():
    assert len(set(shown("🤖 ربات آسون", more=[Player(-1, level=Level.EASY)]))) == 2
    assert shown("Ali", "Ali", "Ali ۲") == ["Ali ۱", "Ali ۲", "Ali ۲ ۳"]


def test_the_rating_table_tells_them_apart_too():
    table = ratings_screens.top(FA, [Standing(name, 30, 5) for name in ("\u3164", "\u2800")], None)
    assert all(f"بی‌نام {number}" in table.text for number in "۱۲")
