"""The game options that a lobby can choose, and that a group can set defaults for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from tgbot.rules.cards import MIN_PLAYERS
from tgbot.rules.clock import DEFAULT_TURN_SECONDS, TURN_CLOCKS
from tgbot.rules.house_rules import Answers, Deck, HouseRules, Questions
from tgbot.rules.refusal import Reason, Refusal


@dataclass(frozen=True, slots=True)
class Options:
    rules: HouseRules = field(default_factory=HouseRules)
    turn_seconds: int = DEFAULT_TURN_SECONDS
    notepad: bool = True
    """If false, players see only the list of answers, and not the codes that still fit."""
    answers_by_size: bool = False
    """Nobody has chosen who hears an answer, so the number of players decides."""

    def for_players(self, count: int) -> "Options":
        """These options with the `answers` rule settled for `count` players."""
        if not self.answers_by_size:
            return self
        answers = Answers.LATE if count > MIN_PLAYERS else Answers.PUBLIC
        return replace(self, rules=replace(self.rules, answers=answers))


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    """The option's name in button data."""
    field: str
    choices: Mapping[str, Any]
    """The values, keyed by their word in button data, in the order they are offered."""
    is_house_rule: bool = False
    """The field is in `HouseRules` rather than in `Options`."""

    def value(self, options: Options) -> Any:
        return getattr(options.rules if self.is_house_rule else options, self.field)

    def chosen(self, options: Options) -> str:
        value = self.value(options)
        return next((word for word, each in self.choices.items() if each == value), str(value))

    def set_to(self, word: str, options: Options) -> Options:
        change = {self.field: self.choices[word]}
        if self.is_house_rule:
            return replace(options, rules=replace(options.rules, **change))
        return replace(options, **change)


class _WhoHears(Option):
    """The `answers` rule, with the extra choice "auto": the number of players decides."""

    def value(self, options: Options) -> Answers | None:
        return None if options.answers_by_size else options.rules.answers

    def set_to(self, word: str, options: Options) -> Options:
        chosen = self.choices[word]
        rules = replace(options.rules, answers=chosen or Answers.PUBLIC)
        return replace(options, rules=rules, answers_by_size=chosen is None)


def house_rule(name: str, values: type[StrEnum]) -> Option:
    return Option(name, name, {value.value: value for value in values}, is_house_rule=True)


CLOCK = Option("clock", "turn_seconds", {str(seconds): seconds for seconds in TURN_CLOCKS})

OPTIONS = (
    CLOCK,
    house_rule("deck", Deck),
    house_rule("questions", Questions),
    _WhoHears("answers", "answers", {"auto": None, **{each.value: each for each in Answers}}),
    Option("notepad", "notepad", {"on": True, "off": False}),
)


def option_offering(name: str, word: str) -> Option:
    for option in OPTIONS:
        if option.name == name and word in option.choices:
            return option
    raise Refusal(Reason.MALFORMED)


def with_choice(options: Options, name: str, word: str) -> Options:
    return option_offering(name, word).set_to(word, options)
