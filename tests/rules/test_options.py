from enum import StrEnum

import pytest

from tgbot.rules.lobby import Options
from tgbot.rules.options import CLOCK, OPTIONS, house_rule, with_choice
from tgbot.rules.refusal import Refusal

THREE_WAYS = house_rule("answers", StrEnum("Answers", "PUBLIC WHISPER LATE"))


@pytest.mark.parametrize("option", [*OPTIONS, THREE_WAYS], ids=lambda option: option.name)
def test_tapping_on_reaches_every_choice_and_changes_nothing_else(option):
    options, seen = Options(), []
    for _ in option.choices:
        options = option.set_to(option.following(options), options)
        seen.append(option.chosen(options))
    assert sorted(seen) == sorted(option.choices)
    assert options == Options()


def test_a_clock_that_is_no_choice_is_followed_by_the_next_longer():
    shortest, *_, longest = CLOCK.choices
    assert CLOCK.following(Options(turn_seconds=int(longest) - 1)) == longest
    assert CLOCK.following(Options(turn_seconds=int(longest) + 1)) == shortest


@pytest.mark.parametrize(
    ("name", "word"), [("colour", "whisper"), ("deck", "whisper"), ("clock", "7"), ("", "")]
)
def test_an_unknown_option_or_choice_is_refused(name, word):
    with pytest.raises(Refusal):
        with_choice(Options(), name, word)
