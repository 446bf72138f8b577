"""A tournament's paged standings, and its podium."""

from collections.abc import Sequence

from tgbot.features.tournaments.buttons import TournamentAction
from tgbot.features.tournaments.rules.tournament import WIN, Ending, Pairing, Place
from tgbot.features.tournaments.screens.scene import TournamentScene, exits, to_standings
from tgbot.games.screens import options
from tgbot.ui.language import Language, plain
from tgbot.ui.names import player_name
from tgbot.ui.payloads import Page
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Button, Screen, button, lines, menu_row, rows_of, screen
from tgbot.ui.tables import place_in_words, place_mark
from tgbot.ui.taps import Action, Tap

ROWS_PER_PAGE = 8
MOST_ON_PODIUM = 8


def table(t: Language, scene: TournamentScene, page: int = 0, reader: int | None = None) -> Screen:
    """A page of standings, with buttons for its running games. Entrant `reader` is in bold."""
    tournament, places = scene.tournament, scene.tournament.standings()
    if not tournament.rounds:
        return _called_off(t, scene)
    last_page = (len(places) - 1) // ROWS_PER_PAGE
    page = min(page, last_page)
    shown = places[page * ROWS_PER_PAGE :][:ROWS_PER_PAGE]
    on_page = {place.entrant for place in shown}
    games = [each for each in tournament.being_played if on_page & set(each.entrants)]
    turn_to = scene.tap(TournamentAction.STANDINGS).carrying
    paging = [button(t("button.earlier"), turn_to(Page(page - 1)))] if page else []
    if page < last_page:
        paging.append(button(t("button.later"), turn_to(Page(page + 1))))
    is_running = not tournament.ending
    return screen(
        t,
        lines(scene.title(t), _stage(t, scene)),
        lines(*(_row(t, scene, place, is_own=place.entrant == reader) for place in shown)),
        t("standings.legend") if is_running else t("standings.ties"),
        options.describe(t, tournament.options, in_brief=True) if is_running else None,
        keyboard=[
            exits(t, scene) if is_running else [],
            *rows_of(2, [_watch(t, scene, game) for game in games if is_running]),
            paging or [to_standings(t, scene)],
        ],
    )


def page_of(scene: TournamentScene, entrant: int | None) -> int:
    order = [place.entrant for place in scene.tournament.standings()]
    return 0 if entrant is None else order.index(entrant) // ROWS_PER_PAGE


def podium(t: Language, scene: TournamentScene, reader: int | None = None) -> Screen:
    """The final result: with a picture for the group, or with their own place for an entrant.

    A stopped tournament has no podium, and shows the top of its standings instead.
    """
    if not scene.tournament.rounds:
        return _called_off(t, scene)
    places = scene.tournament.standings() if scene.tournament.has_a_result else []
    medallists = scene.tournament.medallists()
    best = medallists if scene.tournament.has_a_podium else places
    own = (
        t("standings.own", place=place_in_words(t, p.number), entrants=len(places))
        for p in places
        if p.entrant == reader
    )
    more = len(best) - MOST_ON_PODIUM
    return screen(
        t,
        lines(scene.title(t), _stage(t, scene)),
        lines(
            *(_row(t, scene, place) for place in best[:MOST_ON_PODIUM]),
            t("list.more", count=more) if more > 0 else None,
        )
        or t("standings.no_points"),
        *own,
        keyboard=[[to_standings(t, scene)]],
        picture=_picture(t, scene, medallists) if medallists and reader is None else None,
    )


def _called_off(t: Language, scene: TournamentScene) -> Screen:
    is_lapsed = scene.tournament.ending is Ending.NEVER_BEGUN
    text = t("tournament.never_begun") if is_lapsed else t("tournament.called_off")
    return screen(
        t,
        lines(scene.title(t), text, _stopped_by(t, scene)),
        keyboard=[menu_row(t, "daily", "new")],
        retires=scene.id if scene.group_title else "",
    )


def _stopped_by(t: Language, scene: TournamentScene) -> str | None:
    by = scene.tournament.ended_by
    return t("cancel.by", players=player_name(t, by)) if by else None


def _stage(t: Language, scene: TournamentScene) -> str:
    tournament = scene.tournament
    played, planned = len(tournament.rounds), tournament.planned_rounds
    if tournament.ending is Ending.STOPPED:
        no_podium = None if tournament.has_a_podium else t("standings.no_champion")
        return lines(t("standings.stopped", round=played), _stopped_by(t, scene), no_podium)
    if tournament.ending:
        why = t("standings.no_pairs") if played < planned else None
        return lines(t("standings.over", count=played), why)
    return t("standings.round", round=played, rounds=planned)


def _row(t: Language, scene: TournamentScene, place: Place, *, is_own: bool = False) -> str:
    tournament, name = scene.tournament, scene.name(t, place.entrant)
    mark = (
        place_mark(t, place.number - 1)
        if place in tournament.medallists()
        else f"{t.digits(place.number)}."
    )
    has_a_place = tournament.has_a_result and (place.halves or tournament.ending)
    row = t(
        "standings.row",
        place=mark if has_a_place else "▫️",
        player=f"<b>{name}</b>" if is_own else name,
        points=_points(t, place.halves),
    )
    if tournament.ending:
        return f"{row} {t('standings.opponents', points=_points(t, place.opponents_halves))}"
    is_playing = any(place.entrant in each.entrants for each in tournament.being_played)
    return row + (" 🚪" if place.entrant in tournament.gone else " ⏳" if is_playing else "")


def _points(t: Language, halves: int) -> str:
    whole, half = divmod(halves, WIN)
    return t("standings.and_a_half", whole=whole) if half else t.digits(whole)


def _watch(t: Language, scene: TournamentScene, game: Pairing) -> Button:
    one, other = (scene.name(t, entrant) for entrant in game.entrants)
    return button(t("button.watch", one=one, other=other), Tap(Action.OPEN, game.game))


def _picture(t: Language, scene: TournamentScene, best: Sequence[Place]) -> Picture:
    rows = tuple(Row(plain(scene.name(t, p.entrant)), (p.number, p.entrant)) for p in best)
    return Picture(PictureKind.PODIUM, t.code, t("picture.podium"), rows)
