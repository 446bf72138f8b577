"""A tournament's sign-up card, its notices, and the confirm cards to withdraw or stop."""

from tgbot.features.tournaments.buttons import TournamentAction
from tgbot.features.tournaments.rules.tournament import (
    CONFIRMED_SECONDS,
    MAX_ENTRANTS,
    MIN_ENTRANTS,
)
from tgbot.features.tournaments.screens.scene import TournamentScene, exits, to_standings
from tgbot.games.screens import options
from tgbot.rules.options import CLOCK, OPTIONS
from tgbot.rules.player import Player
from tgbot.ui.language import Language
from tgbot.ui.names import mention, player_name
from tgbot.ui.payloads import Owner, Unfolding
from tgbot.ui.screen import (
    Screen,
    Style,
    button,
    confirm_card,
    count_fitting,
    last_row,
    lines,
    menu_row,
    screen,
)
from tgbot.ui.taps import Tap
from tgbot.ui.times import duration

_ROOM_FOR_NAMES = 300
"""In characters, so that the card fits a panel."""


def withdrawal(t: Language, tournament_id: str, player: Player) -> Screen:
    confirmed = Tap(TournamentAction.WITHDRAW_CONFIRMED, tournament_id).carrying(Owner(player.id))
    text = t("tournament.confirm_withdrawal", player=player_name(t, player))
    return confirm_card(t, text, t("button.withdraw_confirm"), confirmed, player.id)


def stopping(t: Language, tournament_id: str, user_id: int, *, has_begun: bool) -> Screen:
    text = t("tournament.confirm_stop") if has_begun else t("tournament.confirm_drop")
    return confirm_card(
        t,
        text,
        t("button.stop_confirm"),
        Tap(TournamentAction.STOP_CONFIRMED, tournament_id),
        user_id,
    )


def sign_up_card(t: Language, scene: TournamentScene, *, options_shown: bool = False) -> Screen:
    tournament, count = scene.tournament, len(scene.tournament.entrants)
    names = [scene.name(t, entrant) for entrant in range(count)]
    names = names[: count_fitting(names, _ROOM_FOR_NAMES)]
    organiser = tournament.entrant_of(tournament.organiser)
    fold = button(
        t("button.hide_options") if options_shown else t("button.house_rules"),
        scene.tap(TournamentAction.TOURNAMENT_OPTIONS).carrying(Unfolding(not options_shown)),
    )
    choose = scene.tap(TournamentAction.SET_TOURNAMENT_OPTION)
    return screen(
        t,
        lines(scene.title(t), t("tournament.pitch")),
        lines(
            t("tournament.entrants", entered=count, most=MAX_ENTRANTS),
            t.listing(names),
            t("list.more", count=count - len(names)) if count > len(names) else None,
        ),
        lines(
            options.describe(t, tournament.options, in_brief=not options_shown),
            _must_confirm(t) if tournament.has_short_clock else t("tournament.clocks"),
        ),
        lines(
            t("tournament.rounds", count=tournament.planned_rounds)
            if count >= MIN_ENTRANTS
            else t("refusal.too_few_entrants", limit=MIN_ENTRANTS),
            None
            if organiser is None
            else t("tournament.organiser", player=scene.name(t, organiser)),
        ),
        keyboard=[
            *options.buttons(t, tournament.options, choose, OPTIONS if options_shown else [CLOCK]),
            exits(t, scene),
            [button(t("button.join"), scene.tap(TournamentAction.SIGN_UP), Style.PRIMARY)],
            last_row(
                t("button.begin_tournament"),
                scene.tap(TournamentAction.BEGIN_TOURNAMENT),
                Style.SUCCESS,
                fold,
            ),
        ],
    )


def start_me_first(t: Language, tournament_id: str, player: Player) -> Screen:
    text = t("tournament.start_me_first", player=mention(t, player))
    return screen(
        t, text, keyboard=[[button(t("button.join"), Tap(TournamentAction.SIGN_UP, tournament_id))]]
    )


def before_the_start(t: Language, scene: TournamentScene, *, is_entered: bool) -> Screen:
    """The private-chat counterpart of the sign-up card."""
    text = t("tournament.signed_up") if is_entered else t("tournament.not_signed_up")
    label, action = (
        (t("button.leave"), TournamentAction.WITHDRAW)
        if is_entered
        else (t("button.join"), TournamentAction.SIGN_UP)
    )
    keyboard = [[*menu_row(t, "rules"), button(label, scene.tap(action))]]
    return screen(t, lines(scene.title(t), text), keyboard=keyboard)


def options_changed(t: Language, scene: TournamentScene) -> Screen:
    is_short = scene.tournament.has_short_clock
    return _before_the_start(
        t,
        scene,
        t("tournament.changed"),
        options.describe(t, scene.tournament.options),
        _must_confirm(t) if is_short else None,
    )


def are_you_there(t: Language, scene: TournamentScene) -> Screen:
    described = options.describe(t, scene.tournament.options, in_brief=True)
    return _before_the_start(t, scene, t("tournament.are_you_there"), described)


def begun_without(t: Language, scene: TournamentScene) -> Screen:
    text = lines(scene.title(t), t("tournament.begun_without"))
    return screen(t, text, keyboard=[[to_standings(t, scene)]], retires=scene.id)


def _before_the_start(t: Language, scene: TournamentScene, news: str, *more: str | None) -> Screen:
    is_short = scene.tournament.has_short_clock
    here = (
        [button(t("button.join"), scene.tap(TournamentAction.SIGN_UP), Style.PRIMARY)]
        if is_short
        else []
    )
    keyboard = [[*here, button(t("button.leave"), scene.tap(TournamentAction.WITHDRAW))]]
    text = lines(scene.title(t), news)
    return screen(t, text, *more, keyboard=keyboard, live=scene.id, retires=scene.id)


def _must_confirm(t: Language) -> str:
    return t("tournament.must_confirm", duration=duration(t, CONFIRMED_SECONDS))
