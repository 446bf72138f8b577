"""A game's whole history, page by page."""

from tgbot.games.screens import news, race, spectator
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import all_codes, move_report, outcome, table_line, whose_turn
from tgbot.ui.language import Language
from tgbot.ui.payloads import Page
from tgbot.ui.screen import Button, Screen, button, lines, menu_row, screen
from tgbot.ui.taps import Action

MOVES_PER_PAGE = 8


def history_page(t: Language, scene: Scene, page: int | None = None) -> Screen:
    """One page of the history. Pages count from 0; the default is the latest."""
    view = scene.view
    last_page = max(len(view.history) - 1, 0) // MOVES_PER_PAGE
    page = last_page if page is None else min(page, last_page)
    first = page * MOVES_PER_PAGE
    moves = [
        f"{t.digits(number)}. {move_report(t, scene, played)}"
        for number, played in enumerate(view.history[first : first + MOVES_PER_PAGE], first + 1)
    ]

    paging, turn_to = [], scene.tap(Action.BOARD_PAGE).carrying
    if page > 0:
        paging.append(button(t("button.earlier"), turn_to(Page(page - 1))))
    if page < last_page:
        paging.append(button(t("button.later"), turn_to(Page(page + 1))))
    if view.is_running:
        standing = lines(race.standings(t, scene), whose_turn(t, scene))
        is_public = view.seat is None and not scene.for_spectator
        middle = [news.move_here(t, scene.tap(Action.OPEN))] if is_public else _exits(t, scene)
        keyboard = [paging, middle, [news.to_the_game(t, scene)]]
    else:
        standing = lines(outcome(t, scene), all_codes(t, scene))
        keyboard = [paging, menu_row(t, "help")]
    return screen(
        t,
        lines(scene.heading.title(t), t("board.title", page=page + 1, pages=last_page + 1)),
        *(moves or [t("board.empty")]),
        lines(table_line(t, scene), standing),
        keyboard=keyboard,
        live=spectator.live_name(scene.heading.id) if scene.ephemeral else "",
    )


def _exits(t: Language, scene: Scene) -> list[Button]:
    if scene.view.seat is None or scene.view.is_out:
        return []
    resign = button(t("button.resign"), scene.tap(Action.RESIGN))
    cancel = button(t("button.cancel_game"), scene.tap(Action.CANCEL))
    return [resign, cancel] if scene.traits.can_be_cancelled else [resign]
