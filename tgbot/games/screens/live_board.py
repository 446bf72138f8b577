"""A game's one message in its group, and the call to a player who cannot be told in private."""

from tgbot.games.screens import news, options, race
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import move_report, table_line, whose_turn
from tgbot.rules.house_rules import Answers
from tgbot.ui import times
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, lines, link, screen
from tgbot.ui.taps import Action

MOVES_SHOWN = 3


def board(t: Language, scene: Scene) -> Screen:
    """The live board. It mentions nobody, and has no text that goes out of date with time alone."""
    return screen(
        t,
        lines(scene.heading.title(t), _players(t, scene), table_line(t, scene)),
        _last_moves(t, scene) or options.describe(t, news.settled_options(scene), in_brief=True),
        race.standings(t, scene),
        _turn(t, scene),
        t("live.how"),
        keyboard=news.group_buttons(t, scene, Action.HERE),
    )


def without_moves(t: Language, scene: Scene) -> Screen:
    """The card for a group that wants only results. It needs no edits until the game ends."""
    return screen(
        t,
        lines(scene.heading.title(t), t("lobby.closed.begun")),
        lines(_order(t, scene), table_line(t, scene)),
        options.describe(t, news.settled_options(scene), in_brief=True),
        keyboard=news.group_buttons(t, scene),
    )


def call(t: Language, scene: Scene) -> Screen:
    to_bot = link(t("button.open_bot"), scene.heading.link(Action.OPEN))
    return screen(
        t,
        lines(scene.heading.title(t), whose_turn(t, scene, ping=True), t("live.call")),
        keyboard=[[news.move_here(t, scene.tap(Action.OPEN))], [to_bot]],
    )


def _players(t: Language, scene: Scene) -> str:
    view = scene.view
    if not view.history:
        return t("news.dealt", players=t.listing(_names(t, scene)))
    marked = (
        t("live.out", player=name) if seat in view.out else name
        for seat, name in enumerate(_names(t, scene))
    )
    return t("live.players", players=t.listing(marked))


def _order(t: Language, scene: Scene) -> str:
    return t("live.players", players=t.listing(_names(t, scene)))


def _names(t: Language, scene: Scene) -> list[str]:
    return [scene.name(t, seat) for seat in range(len(scene.players))]


def _last_moves(t: Language, scene: Scene) -> str:
    view = scene.view
    # Go far enough back to show the late answer that has just been revealed.
    count = len(scene.players) + 1 if view.rules.answers is Answers.LATE else MOVES_SHOWN
    return lines(*(move_report(t, scene, each, in_short=True) for each in view.history[-count:]))


def _turn(t: Language, scene: Scene) -> str:
    seat = scene.view.turn
    line = t("line.turn", player=f"<b>{scene.name(t, seat)}</b>")
    if scene.players[seat].level:
        return line
    deadline = times.lasting_deadline(t, scene.deadline, scene.quiet, scene.options.turn_seconds)
    return lines(line, t("line.deadline", deadline=deadline))
