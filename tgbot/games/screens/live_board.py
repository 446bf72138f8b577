"""A game's one message in its group, and the call to a player who cannot be told in private."""

from tgbot.games.screens import news, options, race
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import (
    last_move,
    late_answers,
    move_report,
    pause_line,
    table_line,
    whose_turn,
)
from tgbot.rules.house_rules import Answers
from tgbot.ui import times
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, lines, link, screen
from tgbot.ui.taps import Action


def board(t: Language, scene: Scene) -> Screen:
    """The live board. It mentions nobody, and has no text that goes out of date with time alone."""
    view, top = scene.view, lines(scene.heading.title(t), table_line(t, scene))
    if view.history:
        standings = race.standings(t, scene)
        out = t.listing(t("live.out", player=scene.name(t, seat)) for seat in view.out)
        players = lines(standings, out and t("live.players", players=out))
        top = lines(top, players if standings else _players(t, scene))
        latest = _last_moves(t, scene)
    else:
        top = lines(top, t("news.dealt", players=t.listing(_names(t, scene))))
        latest = " ".join(
            options.describe(t, news.settled_options(scene), in_brief=True).split("\n")
        )
    is_first_round = len(view.history) < len(scene.players)
    return screen(
        t,
        lines(top, latest, _turn(t, scene), t("live.how") if is_first_round else None),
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
    """The last move, after the late answer that it revealed or else after the move before it."""
    view = scene.view
    if view.rules.answers is Answers.LATE or len(view.history) < len(scene.players):
        return lines(late_answers(t, scene), last_move(t, scene, in_short=True))
    return lines(*(move_report(t, scene, each, in_short=True) for each in view.history[-2:]))


def _turn(t: Language, scene: Scene) -> str:
    seat = scene.view.turn
    line = t("line.turn", player=f"<b>{scene.name(t, seat)}</b>")
    if scene.players[seat].level:
        return line
    if scene.is_paused:
        return lines(line, pause_line(t, scene))
    deadline = times.lasting_deadline(t, scene.deadline, scene.quiet, scene.options.turn_seconds)
    return lines(line, t("line.deadline", deadline=deadline))
