"""The clock and the house rules as lines and buttons, for a lobby or a group's defaults."""

from dataclasses import replace

from tgbot.rules.clock import TURN_CLOCKS
from tgbot.rules.house_rules import Answers, Deck, Questions
from tgbot.rules.lobby import Options
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.language import Language
from tgbot.screens.screen import Keyboard, button, lines
from tgbot.screens.taps import Tap
from tgbot.screens.times import duration

_CHOICES = {
    "clock": tuple(map(str, TURN_CLOCKS)),
    "deck": tuple(Deck),
    "questions": tuple(Questions),
    "answers": tuple(Answers),
    "notepad": ("on", "off"),
}


def _switches(options: Options) -> dict[str, str]:
    return {
        "deck": options.rules.deck,
        "questions": options.rules.questions,
        "answers": options.rules.answers,
        "notepad": "on" if options.notepad else "off",
    }


def describe(t: Language, options: Options) -> str:
    return lines(
        t("option.clock", duration=duration(t, options.turn_seconds)),
        *(t(f"option.{name}.{value}") for name, value in _switches(options).items()),
    )


def buttons(t: Language, options: Options, tap: Tap) -> Keyboard:
    """Each shows the present choice and carries the next, so a doubled tap changes no more."""
    longer = next((s for s in TURN_CLOCKS if s > options.turn_seconds), TURN_CLOCKS[0])
    label = t("button.clock", duration=duration(t, options.turn_seconds))
    row = [button(label, tap._replace(detail=f"clock.{longer}"))]
    for name, value in _switches(options).items():
        other = next(choice for choice in _CHOICES[name] if choice != value)
        row.append(button(t(f"button.{name}.{value}"), tap._replace(detail=f"{name}.{other}")))
    return [row[:1], row[1:3], row[3:]]


def changed(options: Options, detail: str) -> Options:
    name, _, value = detail.partition(".")
    if value not in _CHOICES.get(name, ()):
        raise Refusal(Reason.MALFORMED)
    match name:
        case "clock":
            return replace(options, turn_seconds=int(value))
        case "notepad":
            return replace(options, notepad=value == "on")
        case "deck":
            return replace(options, rules=replace(options.rules, deck=Deck(value)))
        case "questions":
            return replace(options, rules=replace(options.rules, questions=Questions(value)))
        case _:
            return replace(options, rules=replace(options.rules, answers=Answers(value)))
