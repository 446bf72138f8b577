from enum import StrEnum

import pytest

from tgbot.rules.options import OPTIONS, Options, house_rule, with_choice
from tgbot.rules.refusal import Refusal

THREE_WAYS = house_rule("answers", StrEnum("Answers", "PUBLIC WHISPER LATE"))


@pytest.mark.parametrize("option", [*OPTIONS, THREE_WAYS], ids=lambda option: option.name)
def test_every_choice_can_be_made_and_changes_nothing_else(option):
    for word in option.choices:
        changed = option.set_to(word, Options())
        assert option.chosen(changed) == word
        assert option.set_to(option.chosen(Options()), changed) == Options()


@pytest.mark.parametrize(
    ("name", "word"), [("colour", "whisper"), ("deck", "whisper"), ("clock", "7"), ("", "")]
)
def test_an_unknown_option_or_choice_is_refused(name, word):
    with pytest.raises(Refusal):
        with_choice(Options(), name, word)
