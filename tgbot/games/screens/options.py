"""The clock and the house rules as lines and buttons, for a lobby or a group's defaults."""

from collections.abc import Sequence

from tgbot.rules.options import CLOCK, OPTIONS, Option, Options, option_offering
from tgbot.ui.language import Language
from tgbot.ui.payloads import OptionChoice
from tgbot.ui.screen import Button, Keyboard, choice_button, even_rows, lines
from tgbot.ui.taps import Tap
from tgbot.ui.times import duration

WIDEST_ROW = 3
_USUAL = Options(answers_by_size=True)


def describe(t: Language, options: Options, *, in_brief: bool = False) -> str:
    """The options as lines. `in_brief` gives only the clock and those that are not the default."""
    return lines(
        *(
            _line(t, option, options)
            for option in OPTIONS
            if not in_brief or option is CLOCK or option.value(options) != option.value(_USUAL)
        )
    )


def buttons(
    t: Language, options: Options, tap: Tap, offered: Sequence[Option] = OPTIONS
) -> Keyboard:
    """Every choice of every option, with the present ones marked."""
    keyboard = []
    for option in offered:
        choices = [_choice(t, option, word, options, tap) for word in option.choices]
        keyboard += even_rows(WIDEST_ROW, choices)
    return keyboard


def chosen_line(t: Language, choice: OptionChoice) -> str:
    option = option_offering(choice.name, choice.word)
    return _line(t, option, option.set_to(choice.word, _USUAL))


def _line(t: Language, option: Option, options: Options) -> str:
    if option is CLOCK:
        return t("option.clock", duration=duration(t, options.turn_seconds))
    return t(f"option.{option.name}.{option.chosen(options)}")


def _choice(t: Language, option: Option, word: str, options: Options, tap: Tap) -> Button:
    if option is CLOCK:
        label = t("button.clock", duration=duration(t, option.choices[word]))
    else:
        label = t(f"button.{option.name}.{word}")
    tap = tap.carrying(OptionChoice(option.name, word))
    return choice_button(label, tap, is_chosen=word == option.chosen(options))
