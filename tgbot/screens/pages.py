"""Pages that belong to no game: welcome, rules, help, privacy, language."""

from collections.abc import Sequence

from tgbot.languages import LANGUAGES
from tgbot.rules.cards import MAX_PLAYERS, Table
from tgbot.rules.clock import LONGEST_OWN_QUIET
from tgbot.rules.game import PUZZLE_QUESTIONS
from tgbot.rules.player import (
    MAX_GAMES_PER_GROUP,
    MAX_GAMES_PER_OPENER,
    MAX_GAMES_PER_PLAYER,
    MAX_OFFERS,
    Level,
)
from tgbot.rules.predictions import MAX_PREDICTIONS, OPEN_FOR_TURNS
from tgbot.rules.question import table_references
from tgbot.rules.refusal import Reason
from tgbot.rules.tournament import MAX_ENTRANTS, MIN_ENTRANTS
from tgbot.screens.commands import Where, in_help, in_menu
from tgbot.screens.language import Language, isolated, language
from tgbot.screens.payloads import LanguageChoice, LevelChoice
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen, button, lines, link, menu_row, screen
from tgbot.screens.taps import Action, Tap

MAX_TYPED_LENGTH = 300
ADDED_BY_LINK = "play"
MAX_WAITING_REPLIES = 20
USUAL_EXAMPLE = 7
GROUP_COMMANDS = in_menu(Where.GROUP)
PRIVATE_COMMANDS = in_menu(Where.PRIVATE)

_LIMITS = {
    Reason.GROUP_LIMIT: MAX_GAMES_PER_GROUP,
    Reason.OPENER_LIMIT: MAX_GAMES_PER_OPENER,
    Reason.PLAYER_LIMIT: MAX_GAMES_PER_PLAYER,
    Reason.TOO_MANY_REMATCHES: MAX_OFFERS,
    Reason.TOO_MANY_VOTES: MAX_OFFERS,
    Reason.QUIET_TOO_LONG: LONGEST_OWN_QUIET,
    Reason.TOO_LONG: MAX_TYPED_LENGTH,
    Reason.TOO_MANY_REPLIES: MAX_WAITING_REPLIES,
    Reason.TOO_MANY_PREDICTIONS: MAX_PREDICTIONS,
    Reason.PREDICTIONS_CLOSED: OPEN_FOR_TURNS,
    Reason.TOO_MANY_GUESTS: MAX_PLAYERS,
    Reason.NO_QUESTIONS_LEFT: PUZZLE_QUESTIONS,
    Reason.TOURNAMENT_FULL: MAX_ENTRANTS,
    Reason.TOO_FEW_ENTRANTS: MIN_ENTRANTS,
    Reason.TOO_FEW_CONFIRMED: MIN_ENTRANTS,
    Reason.CHALLENGER_BUSY: MAX_GAMES_PER_PLAYER,
}


def refusal(t: Language, reason: Reason) -> str:
    return t(f"refusal.{reason}", limit=_LIMITS.get(reason, 0))


def command_menu(t: Language, commands: tuple[str, ...]) -> list[dict[str, str]]:
    return [{"command": name, "description": t(f"command.{name}")} for name in commands]


def group_welcome(t: Language) -> Screen:
    return screen(
        t,
        t("welcome.group"),
        keyboard=[
            menu_row(t, Action.NEW_GAME),
            menu_row(t, Action.DAILY),
            menu_row(t, Action.RULES, Action.HELP, Action.TOURNAMENT),
        ],
    )


def private_welcome(
    t: Language,
    bot_username: str,
    *,
    offer_lesson: bool,
    waiting: Scene | None = None,
    offer_daily: bool = True,
) -> Screen:
    """The next best thing comes first: a game that waits for them, the lesson, today's code."""
    lesson, daily, computers, play, help_ = menu_row(
        t, Action.LESSON, Action.DAILY, Action.COMPUTERS, Action.PLAY, Action.HELP
    )
    first = [lesson] if offer_lesson else []
    if waiting:
        first = [
            button(t("button.next_game", game=waiting.heading.label(t)), waiting.tap(Action.OPEN))
        ]
    friends = [
        link(t("button.add_to_group"), f"https://t.me/{bot_username}?startgroup={ADDED_BY_LINK}"),
        button(t("button.invite"), Tap(Action.NEW_GAME)),
    ]
    if not offer_daily:
        keyboard = [first, [play, computers], friends, [daily] if first else [daily, help_]]
    elif first:
        keyboard = [first, [daily], friends, [computers, play]]
    else:
        keyboard = [[daily], [computers, play], friends, [help_]]
    is_for_a_pupil = offer_lesson and not waiting
    return screen(
        t, t("welcome.private"), t("welcome.lesson") if is_for_a_pupil else None, keyboard=keyboard
    )


def computers(t: Language) -> Screen:
    levels = [
        button(t(f"button.level.{level}"), Tap(Action.SOLO).carrying(LevelChoice(level)))
        for level in Level
    ]
    return screen(t, t("page.computers"), keyboard=[levels, menu_row(t, Action.RULES)])


def guest_welcome(t: Language) -> Screen:
    """For a newcomer who came by a link, and so has something to do already."""
    keyboard = [menu_row(t, Action.LESSON), menu_row(t, Action.RULES)]
    return screen(t, t("welcome.guest"), t("welcome.lesson"), keyboard=keyboard)


def rules(t: Language, tables: Sequence[Table] = ()) -> Screen:
    """`tables` are those of the reader's games, on which the example must be legal."""
    return screen(
        t,
        t("page.rules", card=_example_card(tables)),
        keyboard=[menu_row(t, Action.LESSON, Action.NEW_GAME), menu_row(t, Action.HELP)],
    )


def help_page(
    t: Language, *, private: bool, tables: Sequence[Table] = (), bot_username: str = ""
) -> Screen:
    names = in_help(Where.PRIVATE if private else Where.GROUP)
    commands = lines(*(t(f"help.{name}") for name in names))
    if private:
        text = t("page.help.private", commands=commands, card=_example_card(tables))
        rows = [
            (Action.DAILY, Action.PLAY),
            (Action.NEW_GAME, Action.RULES),
            (Action.STATS, Action.PRIVACY),
            (Action.GAMES, Action.SETTINGS, Action.LANGUAGE),
        ]
    else:
        text = t("page.help.group", commands=commands)
        rows = [
            (Action.NEW_GAME, Action.RULES),
            (Action.DAILY, Action.TOP, Action.STATS),
            (Action.SETTINGS, Action.LANGUAGE),
        ]
    menu = [menu_row(t, Action.LESSON), *(menu_row(t, *row) for row in rows)]
    inline = bot_username and t("page.help.inline", bot=isolated(f"@{bot_username}"))
    return screen(t, text, inline, keyboard=menu)


def privacy(t: Language, *, private: bool) -> Screen:
    actions = (Action.HELP, Action.FORGET) if private else (Action.HELP,)
    return screen(t, t("page.privacy"), keyboard=[menu_row(t, *actions)])


def language_choice(t: Language) -> Screen:
    choices = [
        button(language(code)("language.name"), Tap(Action.LANGUAGE).carrying(LanguageChoice(code)))
        for code in LANGUAGES
    ]
    return screen(t, t("language.choose"), keyboard=[choices, menu_row(t, Action.HELP)])


def language_changed(t: Language, *, private: bool) -> Screen:
    onward = [menu_row(t, Action.GAMES, Action.HELP)]
    return screen(t, t("language.changed"), keyboard=onward if private else [])


def notice(t: Language, text: str, *, private: bool) -> Screen:
    """A short word. In private it is the last thing on the screen, so it shows the ways on."""
    onward = [menu_row(t, Action.NEW_GAME), menu_row(t, Action.GAMES, Action.HELP)]
    return screen(t, text, keyboard=onward if private else [])


def not_understood(t: Language, explanation: str) -> Screen:
    return screen(t, explanation, keyboard=[menu_row(t, Action.GAMES, Action.HELP)])


def _example_card(tables: Sequence[Table]) -> int:
    """A card of the first table: one that the most tables can make, and the nearest the usual."""

    def unfitness(card: int) -> tuple[int, int]:
        return sum(card not in table_references(t) for t in tables), abs(card - USUAL_EXAMPLE)

    return min(tables[0], key=unfitness) if tables else USUAL_EXAMPLE
