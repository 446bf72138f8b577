"""Lists of games: a player's own, and the choice when a command could mean several."""

from collections.abc import Sequence

from tgbot.screens.language import Language
from tgbot.screens.scene import Heading, Scene
from tgbot.screens.screen import Button, Screen, button, lines, menu_row, never_mind, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import duration

MAX_DETAILED = 8
"""Further games get a button only, which keeps twenty of them within one message."""


def my_games(
    t: Language,
    scenes: Sequence[Scene],
    lobbies: Sequence[Heading] = (),
    others: Sequence[Action] = (),
) -> Screen:
    """The scenes come in order: those waiting on the player first.

    `others` lead to what else they are in: a tournament, or the wait for an opponent.
    """
    entries = [
        *(lines(scene.heading.title(t), _standing(t, scene)) for scene in scenes),
        *(lines(heading.title(t), t("games.waiting")) for heading in lobbies),
    ]
    choices = [
        *(_choice(t, scene, scene.tap(Action.OPEN)) for scene in scenes),
        *(button(t("button.lobby", game=h.label(t)), Tap(Action.LOBBY, h.id)) for h in lobbies),
    ]
    return screen(
        t,
        t("games.title", count=len(entries)) if entries else t("games.none"),
        *entries[:MAX_DETAILED],
        lines(*(t(f"games.also.{action}") for action in others)),
        keyboard=[
            *([choice] for choice in choices),
            menu_row(t, Action.NEW_GAME),
            menu_row(t, Action.HELP, *others),
        ],
    )


def which_game(
    t: Language, scenes: Sequence[Scene], action: Action, detail: str = "", asker: int = 0
) -> Screen:
    return which_game_for(t, [(scene, scene.tap(action, detail)) for scene in scenes], asker)


def which_game_for(
    t: Language, taps: Sequence[tuple[Scene, Tap]], asker: int, card_of: str = ""
) -> Screen:
    """`card_of` is the game whose typed move it stands as, in a group."""
    choices = ([_choice(t, scene, tap)] for scene, tap in taps)
    return screen(t, t("games.which"), keyboard=[*choices, [never_mind(t, asker, card_of)]])


def which_to_cancel(
    t: Language,
    games: Sequence[Heading],
    to_close: Sequence[Heading],
    to_leave: Sequence[Heading],
    asker: int,
) -> Screen:
    choices = [
        *((t("button.cancel_this", game=h.label(t)), Tap(Action.CANCEL, h.id)) for h in games),
        *(
            (t("button.close_this", game=h.label(t)), Tap(Action.CLOSE_LOBBY, h.id))
            for h in to_close
        ),
        *((t("button.leave_this", game=h.label(t)), Tap(Action.LEAVE, h.id)) for h in to_leave),
    ]
    keyboard = [*([button(*choice)] for choice in choices), [never_mind(t, asker)]]
    return screen(t, t("cancel.which"), keyboard=keyboard)


def _standing(t: Language, scene: Scene) -> str:
    if scene.view.is_my_turn and not scene.traits.misses_turns:
        return t("turn.yours")
    if scene.view.is_my_turn:
        return t("games.your_turn", left=duration(t, scene.deadline - scene.now))
    if scene.view.is_out:
        return t("turn.watching")
    return t("line.turn", player=scene.name(t, scene.view.turn))


def _choice(t: Language, scene: Scene, tap: Tap) -> Button:
    others = (scene.name(t, s) for s in range(len(scene.players)) if s != scene.view.seat)
    mark = " 🔔" if scene.view.is_my_turn else " 👀" if scene.view.is_out else ""
    about = t("games.lesson") if scene.lesson else t.listing(others)
    return button(f"{scene.heading.label(t)}{mark} · {about}", tap)
