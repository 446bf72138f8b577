"""What is announced as a game goes on: the deal, each move, the end."""

from collections.abc import Sequence
from dataclasses import replace

from tgbot.games.screens import race
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import (
    all_codes,
    deadline_line,
    duel_record,
    last_move,
    late_answers,
    latest_moves,
    outcome,
    table_line,
    whose_turn,
)
from tgbot.games.screens.story import story
from tgbot.rules.game import Status
from tgbot.rules.options import Options
from tgbot.rules.rating import GAMES_A_DAY
from tgbot.ui.language import Language, plain
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Button, Keyboard, Screen, Style, button, lines, link, menu_row, screen
from tgbot.ui.taps import Action, ButtonAction, Tap


def dealt(t: Language, scene: Scene) -> Screen:
    order = t.listing(scene.name(t, seat) for seat in range(len(scene.players)))
    return screen(
        t,
        lines(scene.heading.title(t), t("news.dealt", players=order)),
        lines(table_line(t, scene), whose_turn(t, scene, ping=True)),
        keyboard=_buttons(t, scene),
        picture=Picture(
            PictureKind.TABLE, t.code, t("picture.table"), (Row("", scene.view.table),)
        ),
    )


def move_made(t: Language, scene: Scene, *, after_gap: bool = False) -> Screen:
    return screen(
        t,
        lines(
            scene.heading.title(t),
            t("news.after_gap") if after_gap else None,
            latest_moves(t, scene),
        ),
        late_answers(t, scene, len(scene.latest)),
        race.standings(t, scene),
        lines(table_line(t, scene), whose_turn(t, scene, ping=scene.view.seat is None)),
        keyboard=_buttons(t, scene),
    )


def move_in_brief(t: Language, scene: Scene) -> str:
    """The short form of `move_made`, used when the outbox merges it with a later move."""
    return t.directed(
        lines(
            scene.heading.title(t),
            latest_moves(t, scene),
            late_answers(t, scene, len(scene.latest)),
        )
    )


def setback(t: Language, scene: Scene) -> Screen:
    """The message to a player who has just missed a turn, or gone out of a game that goes on."""
    is_out = scene.view.is_out
    return screen(
        t,
        lines(scene.heading.title(t), t("news.you_are_out") if is_out else t("news.you_missed")),
        last_move(t, scene) if is_out else None,
        late_answers(t, scene),
        t("line.turn", player=scene.name(t, scene.view.turn)),
        keyboard=_buttons(t, scene),
        retires=scene.heading.id,
    )


def result(
    t: Language,
    scene: Scene,
    notes: Sequence[str] = (),
    rows: Sequence[list[Button]] = (),
    *,
    pictured: bool = True,
    in_brief: bool = True,
) -> Screen:
    """A game's result, with what features add. `in_brief`, it names only the very last move."""
    view = scene.view
    hands = tuple(
        Row(plain(scene.name(t, seat)), code, marked=seat == view.winner)
        for seat, code in enumerate(view.codes)
        if code
    )
    review = (
        link(t("button.review"), scene.heading.link(Action.REVIEW))
        if view.seat is None
        else button(t("button.review"), scene.tap(Action.REVIEW))
    )
    unrated = t(f"unrated.{scene.unrated}", limit=GAMES_A_DAY) if scene.unrated else None
    moves = last_move if in_brief else latest_moves
    remarks = (unrated, _left_out(t, scene), scene.screens.result_note(t, scene))
    return screen(
        t,
        lines(
            outcome(t, scene),
            None if view.status is Status.CANCELLED else moves(t, scene, in_short=True),
            story(t, scene),
            all_codes(t, scene),
            duel_record(t, scene),
            *notes,
            " ".join(filter(None, remarks)),
            scene.heading.title(t),
        ),
        keyboard=[
            *rows,
            *scene.screens.result_keyboard(
                t, scene, [review, button(t("button.board"), scene.tap(Action.BOARD))]
            ),
        ],
        picture=Picture(PictureKind.RESULT, t.code, t("picture.result"), hands)
        if pictured
        else None,
        retires="" if view.seat is None else scene.heading.id,
    )


def _left_out(t: Language, scene: Scene) -> str | None:
    if not scene.left_out or scene.view.status not in (Status.FINISHED, Status.DRAWN):
        return None
    return t("rating.left_out", players=t.listing(scene.name(t, seat) for seat in scene.left_out))


def closed_unfinished(t: Language, scene: Scene) -> Screen:
    """What the last card turns into when a game with the `ends_quietly` trait is closed."""
    text = lines(scene.heading.title(t), t("news.closed_unfinished"))
    keyboard = [menu_row(t, "games", "help")]
    return screen(t, text, keyboard=keyboard, retires=scene.heading.id)


def unreachable(t: Language, scene: Scene, seat: int) -> Screen:
    return screen(
        t,
        lines(scene.heading.title(t), t("news.unreachable", player=scene.mention(t, seat))),
        keyboard=[[link(t("button.open_bot"), scene.heading.link(Action.OPEN))]],
    )


def group_lost(t: Language, scene: Scene) -> Screen:
    text = lines(scene.heading.title(t), t("news.group_lost"))
    return screen(t, text, keyboard=_buttons(t, scene))


def told_late(t: Language, scene: Scene) -> Screen:
    why = t("news.told_late", player=scene.name(t, scene.view.turn))
    text = lines(scene.heading.title(t), why, deadline_line(t, scene))
    return screen(t, text, keyboard=_buttons(t, scene))


def computer_stuck(t: Language, scene: Scene) -> Screen:
    player = scene.name(t, scene.view.turn)
    text = lines(scene.heading.title(t), t("news.computer_stuck", player=player))
    return screen(t, text, keyboard=_buttons(t, scene))


def to_the_game(t: Language, scene: Scene) -> Button:
    """A button to the reader's turn card; in a group, a link to it in the private chat."""
    if scene.view.seat is None and not scene.for_spectator:
        return link(t("button.play"), scene.heading.link(Action.OPEN))
    return button(t("button.to_game"), scene.tap(Action.OPEN))


def move_here(t: Language, tap: Tap) -> Button:
    return button(t("button.here"), tap, Style.PRIMARY)


def group_buttons(t: Language, scene: Scene, here: ButtonAction = Action.OPEN) -> Keyboard:
    return [
        scene.screens.group_row(t, scene),
        [move_here(t, scene.tap(here))],
        [
            to_the_game(t, scene),
            button(t("button.peek"), scene.tap(Action.PEEK)),
            button(t("button.board"), scene.tap(Action.BOARD)),
        ],
    ]


def settled_options(scene: Scene) -> Options:
    return replace(scene.options, answers_by_size=False)


def _buttons(t: Language, scene: Scene) -> Keyboard:
    if scene.view.seat is None:
        return group_buttons(t, scene)
    return [[to_the_game(t, scene), button(t("button.board"), scene.tap(Action.BOARD))]]
