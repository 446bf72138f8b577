"""A game's whole history, page by page."""

from tgbot.games.screens import news, spectator
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import all_codes, move_report, outcome, table_line, whose_turn
from tgbot.ui.language import Language
from tgbot.ui.payloads import Page
from tgbot.ui.screen import (
    MAX_PANEL,
    Button,
    Screen,
    button,
    count_fitting,
    length_of,
    lines,
    menu_row,
    screen,
)
from tgbot.ui.taps import Action

MOVES_PER_PAGE = 8
_SPARE = 50
"""Characters kept free for the page number."""


def history_page(t: Language, scene: Scene, page: int | None = None) -> Screen:
    """One page of the history. Pages count from 0; the default is the latest."""
    view = scene.view
    if view.is_running:
        standing = lines(table_line(t, scene), whose_turn(t, scene))
        is_public = view.seat is None and not scene.for_spectator
        middle = [news.move_here(t, scene.tap(Action.OPEN))] if is_public else _exits(t, scene)
        keyboard = [middle, [news.to_the_game(t, scene)]]
    else:
        standing = lines(table_line(t, scene), outcome(t, scene), all_codes(t, scene))
        keyboard = [menu_row(t, "help")]
    title = scene.heading.title(t)
    pages = _pages(t, scene, room=MAX_PANEL - _SPARE - length_of(title + standing))
    page = len(pages) - 1 if page is None else min(page, len(pages) - 1)

    paging, turn_to = [], scene.tap(Action.BOARD_PAGE).carrying
    if page > 0:
        paging.append(button(t("button.earlier"), turn_to(Page(page - 1))))
    if page < len(pages) - 1:
        paging.append(button(t("button.later"), turn_to(Page(page + 1))))
    return screen(
        t,
        lines(title, t("board.title", page=page + 1, pages=len(pages))),
        pages[page],
        standing,
        keyboard=[paging, *keyboard],
        live=spectator.live_name(scene.heading.id) if scene.ephemeral else "",
    )


def _pages(t: Language, scene: Scene, room: int) -> list[str]:
    pages = []
    moves = [
        f"{t.digits(number)}. {move_report(t, scene, played, in_short=True)}"
        for number, played in enumerate(scene.view.history, 1)
    ]
    while moves:
        count = max(count_fitting(moves[:MOVES_PER_PAGE], room), 1)
        pages.append(lines(*moves[:count]))
        del moves[:count]
    return pages or [t("board.empty")]


def _exits(t: Language, scene: Scene) -> list[Button]:
    if scene.view.seat is None or scene.view.is_out:
        return []
    resign = button(t("button.resign"), scene.tap(Action.RESIGN))
    cancel = button(t("button.cancel_game"), scene.tap(Action.CANCEL))
    return [resign, cancel] if scene.traits.can_be_cancelled else [resign]
