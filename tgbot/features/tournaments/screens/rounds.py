"""Short notices about a running tournament."""

from tgbot.features.tournaments.screens.scene import TournamentScene, to_standings
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, lines, screen


def round_begun(t: Language, scene: TournamentScene) -> Screen:
    tournament = scene.tournament
    byes = (each.entrants[0] for each in tournament.rounds[-1] if each.is_bye)
    text = lines(
        t("tournament.round_begun", round=len(tournament.rounds), rounds=tournament.planned_rounds),
        *(t("tournament.bye_for", player=scene.name(t, entrant)) for entrant in byes),
    )
    return screen(t, text, keyboard=[[to_standings(t, scene)]])


def bye(t: Language, scene: TournamentScene, *, scores: bool) -> Screen:
    number = len(scene.tournament.rounds)
    text = t("tournament.bye", round=number) if scores else t("tournament.second_bye", round=number)
    return _word(t, scene, text)


def dropped(t: Language, scene: TournamentScene) -> Screen:
    return _word(t, scene, t("tournament.dropped"))


def in_another_topic(t: Language, scene: TournamentScene) -> Screen:
    return _word(t, scene, t("tournament.elsewhere"))


def _word(t: Language, scene: TournamentScene, text: str) -> Screen:
    return screen(t, lines(scene.title(t), text), keyboard=[[to_standings(t, scene)]])
