"""The clock and the house rules as lines and buttons, for a lobby or a group's defaults."""

from tgbot.rules.lobby import Options
from tgbot.rules.options import CLOCK, OPTIONS, Option
from tgbot.screens.language import Language
from tgbot.screens.payloads import OptionChoice
from tgbot.screens.screen import Keyboard, button, lines, rows_of
from tgbot.screens.taps import Tap
from tgbot.screens.times import duration


def describe(t: Language, options: Options) -> str:
    return lines(*(_line(t, option, options) for option in OPTIONS))


def buttons(t: Language, options: Options, tap: Tap) -> Keyboard:
    """Each shows the present choice and carries the next, so a doubled tap changes no more."""
    clock, *others = [
        button(
            _label(t, option, options),
            tap.carrying(OptionChoice(option.name, option.following(options))),
        )
        for option in OPTIONS
    ]
    return [[clock], *rows_of(2, others)]


def _line(t: Language, option: Option, options: Options) -> str:
    if option is CLOCK:
        return t("option.clock", duration=duration(t, options.turn_seconds))
    return t(f"option.{option.name}.{option.chosen(options)}")


def _label(t: Language, option: Option, options: Options) -> str:
    if option is CLOCK:
        return t("button.clock", duration=duration(t, options.turn_seconds))
    return t(f"button.{option.name}.{option.chosen(options)}")
