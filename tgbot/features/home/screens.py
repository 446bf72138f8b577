"""Pages that belong to no game: the welcome, the rules, help, privacy and a player's games."""

from collections.abc import Iterable, Sequence

from tgbot.games.screens.game_choice import game_button
from tgbot.games.screens.scene import Heading, Scene
from tgbot.rules.cards import Table
from tgbot.rules.question import table_references
from tgbot.ui.language import Language, isolated
from tgbot.ui.screen import Button, Screen, button, lines, link, menu_row, optional_button, screen
from tgbot.ui.taps import Action
from tgbot.ui.times import duration

MAX_DETAILED = 8
"""Further games get a button only, which keeps twenty of them within one message."""

ADDED_BY_LINK = "play"

USUAL_EXAMPLE = 7


def my_games(
    t: Language,
    scenes: Sequence[Scene],
    lobbies: Sequence[Heading] = (),
    notes: Sequence[str] = (),
    more: Sequence[Button] = (),
) -> Screen:
    """The /games page. `scenes` must list first the games where it is the player's turn.

    `notes` and the buttons in `more` come from other features, such as tournaments.
    """
    entries = [
        *(lines(scene.heading.title(t), _standing(t, scene)) for scene in scenes),
        *(lines(heading.title(t), t("games.waiting")) for heading in lobbies),
    ]
    choices = [
        *(game_button(t, scene, scene.tap(Action.OPEN)) for scene in scenes),
        *(
            b
            for h in lobbies
            for b in optional_button(t("button.lobby", game=h.label(t)), "lobby", h.id)
        ),
    ]
    return screen(
        t,
        t("games.title", count=len(entries)) if entries else t("games.none"),
        *entries[:MAX_DETAILED],
        lines(*notes),
        keyboard=[
            *([choice] for choice in choices),
            menu_row(t, "new"),
            [*menu_row(t, "help"), *more],
        ],
    )


def group_welcome(t: Language) -> Screen:
    return screen(
        t,
        t("welcome.group"),
        keyboard=[
            menu_row(t, "new"),
            menu_row(t, "daily"),
            menu_row(t, "rules", "help", "tournament"),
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
    """The private welcome. It leads with a waiting game, else the lesson, else today's code."""
    lesson, daily, riddle, computers, play = (
        menu_row(t, page) for page in ("lesson", "daily", "riddle", "computers", "play")
    )
    first = lesson if offer_lesson else []
    if waiting:
        first = [
            button(t("button.next_game", game=waiting.heading.label(t)), waiting.tap(Action.OPEN))
        ]
    to_group = link(
        t("button.add_to_group"), f"https://t.me/{bot_username}?startgroup={ADDED_BY_LINK}"
    )
    # Six buttons at most: a leading one takes the place of the invitation.
    friends = [to_group, *([] if first else optional_button(t("button.invite"), "new"))]
    if not offer_daily:
        keyboard = [first, play + computers, friends, riddle + daily]
    else:
        keyboard = [first, daily + riddle, friends, computers + play]
    is_for_a_pupil = offer_lesson and not waiting
    return screen(
        t, t("welcome.private"), t("welcome.lesson") if is_for_a_pupil else None, keyboard=keyboard
    )


def guest_welcome(t: Language) -> Screen:
    """The short welcome for a new user who came by a deep link, and so has something to do."""
    keyboard = [menu_row(t, "lesson"), menu_row(t, "rules")]
    return screen(t, t("welcome.guest"), t("welcome.lesson"), keyboard=keyboard)


def rules(t: Language, tables: Sequence[Table] = ()) -> Screen:
    """The rules page. Its example question is chosen to be legal on the reader's `tables`."""
    return screen(
        t,
        t("page.rules", card=_example_card(tables)),
        keyboard=[menu_row(t, "lesson", "new"), menu_row(t, "help")],
    )


def help_page(
    t: Language,
    commands: Iterable[str],
    *,
    private: bool,
    tables: Sequence[Table] = (),
    bot_username: str = "",
) -> Screen:
    """The help page for the named `commands`. Given `bot_username`, it explains inline mode too."""
    explained = lines(*(t(f"help.{name}") for name in commands))
    if private:
        text = t("page.help.private", commands=explained, card=_example_card(tables))
        rows = [
            "lesson",
            "daily riddle play",
            "new rules",
            "stats privacy",
            "games settings language",
        ]
    else:
        text = t("page.help.group", commands=explained)
        rows = ["lesson", "new rules", "daily riddle", "top stats", "settings language"]
    inline = bot_username and t("page.help.inline", bot=isolated(f"@{bot_username}"))
    return screen(t, text, inline, keyboard=[menu_row(t, *row.split()) for row in rows])


def privacy(t: Language, *, private: bool) -> Screen:
    actions = ("help", "forget") if private else ("help",)
    return screen(t, t("page.privacy"), keyboard=[menu_row(t, *actions)])


def _standing(t: Language, scene: Scene) -> str:
    if scene.view.is_my_turn and (scene.is_paused or not scene.traits.misses_turns):
        return t("turn.yours")
    if scene.view.is_my_turn:
        return t("games.your_turn", left=duration(t, scene.deadline - scene.now))
    if scene.view.is_out:
        return t("turn.watching")
    return t("line.turn", player=scene.name(t, scene.view.turn))


def _example_card(tables: Sequence[Table]) -> int:
    """The first table's card that most tables can make; on a tie, nearest `USUAL_EXAMPLE`."""

    def unfitness(card: int) -> tuple[int, int]:
        return sum(card not in table_references(t) for t in tables), abs(card - USUAL_EXAMPLE)

    return min(tables[0], key=unfitness) if tables else USUAL_EXAMPLE
