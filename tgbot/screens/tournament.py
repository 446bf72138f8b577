"""A tournament's sign-up card, and the news of it. Its table is in `standings.py`."""

from dataclasses import dataclass

from tgbot.rules.options import CLOCK, OPTIONS
from tgbot.rules.player import Player
from tgbot.rules.tournament import CONFIRMED_SECONDS, MAX_ENTRANTS, MIN_ENTRANTS, Tournament
from tgbot.screens import options
from tgbot.screens.language import Language, quoted
from tgbot.screens.payloads import Unfolding
from tgbot.screens.scene import mention, player_name
from tgbot.screens.screen import (
    Button,
    Screen,
    Style,
    button,
    last_row,
    lines,
    menu_row,
    screen,
)
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import duration

NAMES_SHOWN = 40


@dataclass(frozen=True, slots=True)
class TournamentScene:
    """Everything a screen may know about a tournament, which has no secrets."""

    id: str
    tournament: Tournament
    group_title: str = ""
    """Empty in the group itself."""

    def title(self, t: Language) -> str:
        title = t("tournament.title")
        return f"{title} · {quoted(self.group_title)}" if self.group_title else title

    def name(self, t: Language, entrant: int) -> str:
        return player_name(t, self.tournament.entrants[entrant], self.tournament.entrants)

    def tap(self, action: Action) -> Tap:
        return Tap(action, self.id)


def sign_up_card(t: Language, scene: TournamentScene, *, options_shown: bool = False) -> Screen:
    tournament, count = scene.tournament, len(scene.tournament.entrants)
    names = [scene.name(t, entrant) for entrant in range(min(count, NAMES_SHOWN))]
    organiser = tournament.entrant_of(tournament.organiser)
    fold = button(
        t("button.hide_options") if options_shown else t("button.house_rules"),
        scene.tap(Action.TOURNAMENT_OPTIONS).carrying(Unfolding(not options_shown)),
    )
    choose = scene.tap(Action.SET_TOURNAMENT_OPTION)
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
            [button(t("button.join"), scene.tap(Action.SIGN_UP), Style.PRIMARY)],
            last_row(
                t("button.begin_tournament"),
                scene.tap(Action.BEGIN_TOURNAMENT),
                Style.SUCCESS,
                fold,
            ),
        ],
    )


def exits(t: Language, scene: TournamentScene) -> list[Button]:
    leave, stop = t("button.leave"), t("button.drop_tournament")
    if scene.tournament.rounds:
        leave, stop = t("button.withdraw"), t("button.stop_tournament")
    return [
        button(leave, scene.tap(Action.WITHDRAW)),
        button(stop, scene.tap(Action.STOP_TOURNAMENT)),
    ]


def start_me_first(t: Language, contest_id: str, player: Player) -> Screen:
    text = t("tournament.start_me_first", player=mention(t, player))
    return screen(t, text, keyboard=[[button(t("button.join"), Tap(Action.SIGN_UP, contest_id))]])


def before_the_start(t: Language, scene: TournamentScene, *, is_entered: bool) -> Screen:
    """Stands in, in private, for the sign-up card."""
    text = t("tournament.signed_up") if is_entered else t("tournament.not_signed_up")
    label, action = (
        (t("button.leave"), Action.WITHDRAW) if is_entered else (t("button.join"), Action.SIGN_UP)
    )
    keyboard = [[*menu_row(t, Action.RULES), button(label, scene.tap(action))]]
    return screen(t, lines(scene.title(t), text), keyboard=keyboard)


def round_begun(t: Language, scene: TournamentScene) -> Screen:
    tournament = scene.tournament
    byes = (each.entrants[0] for each in tournament.rounds[-1] if each.is_bye)
    text = lines(
        t("tournament.round_begun", round=len(tournament.rounds), rounds=tournament.planned_rounds),
        *(t("tournament.bye_for", player=scene.name(t, entrant)) for entrant in byes),
    )
    return screen(t, text, keyboard=[[to_standings(t, scene)]])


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
    here = [button(t("button.join"), scene.tap(Action.SIGN_UP), Style.PRIMARY)] if is_short else []
    keyboard = [[*here, button(t("button.leave"), scene.tap(Action.WITHDRAW))]]
    text = lines(scene.title(t), news)
    return screen(t, text, *more, keyboard=keyboard, live=scene.id, retires=scene.id)


def _must_confirm(t: Language) -> str:
    return t("tournament.must_confirm", duration=duration(t, CONFIRMED_SECONDS))


def bye(t: Language, scene: TournamentScene, *, scores: bool) -> Screen:
    number = len(scene.tournament.rounds)
    text = t("tournament.bye", round=number) if scores else t("tournament.second_bye", round=number)
    return _word(t, scene, text)


def dropped(t: Language, scene: TournamentScene) -> Screen:
    return _word(t, scene, t("tournament.dropped"))


def in_another_topic(t: Language, scene: TournamentScene) -> Screen:
    return _word(t, scene, t("tournament.elsewhere"))


def to_standings(t: Language, scene: TournamentScene) -> Button:
    return button(t("button.standings"), scene.tap(Action.STANDINGS))


def _word(t: Language, scene: TournamentScene, text: str) -> Screen:
    return screen(t, lines(scene.title(t), text), keyboard=[[to_standings(t, scene)]])
