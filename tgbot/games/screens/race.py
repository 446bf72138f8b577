"""How close each player is to cracking a code. Hidden when the notepad option is off."""

from math import log

from tgbot.deduction.notepad import candidates, exposure
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import closest_code, exposure_by_their_turn
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import percent
from tgbot.rules.cards import Code
from tgbot.rules.code_set import BIT, CODES, members
from tgbot.rules.house_rules import Answers
from tgbot.ui.language import Language
from tgbot.ui.screen import lines

NEAR = 12
"""An opponent with at most this many codes left for the reader's is worth a warning."""
_BAR = 5


def threats(t: Language, scene: Scene) -> str:
    """How much each opponent has heard about the reader's code, if the reader is still in."""
    return lines(*(line for _, line in _threats(t, scene)))


def nearest_threat(t: Language, scene: Scene) -> str | None:
    return next((line for codes, line in _threats(t, scene) if codes <= NEAR), None)


def standings(t: Language, scene: Scene) -> str | None:
    """A bar for each player, closest first. None if answers are whispered, as none is public."""
    view = scene.view
    if not scene.options.notepad or view.seat is not None or view.rules.answers is Answers.WHISPER:
        return None
    ranked = sorted((closest_code(view, seat), seat) for seat in view.opponents)
    return lines(
        *(
            t(
                "race.standing",
                bar=_bar(count),
                player=scene.name(t, seat),
                count=count,
                target=scene.name(t, target),
            )
            for (count, target), seat in ranked
        )
    )


def guess_odds(t: Language, scene: Scene, target: int, code: Code) -> str | None:
    if not scene.options.notepad:
        return None
    codes, odds = candidates(scene.view, target), odds_for(scene.view)
    if not codes & BIT[code]:
        return t("guess.impossible")
    is_uneven = len({odds.weight[each] for each in members(codes)}) > 1
    return lines(
        t("guess.odds", chance=percent(t, odds.chance(BIT[code], codes))),
        t("guess.uneven") if is_uneven else None,
    )


def _bar(codes: int) -> str:
    """Each square stands for an equal share of the questions needed. Only one code fills them."""
    filled = int(_BAR * (1 - log(codes, len(CODES))))
    return "🟩" * filled + "⬜" * (_BAR - filled)


def _threats(t: Language, scene: Scene) -> list[tuple[int, str]]:
    """For each opponent, closest first: the most codes they will have on their turn, and a line."""
    view = scene.view
    if not scene.options.notepad or view.code is None or view.is_out:
        return []
    return sorted((_threat(t, scene, seat) for seat in view.opponents), key=lambda pair: pair[0])


def _threat(t: Language, scene: Scene, seat: int) -> tuple[int, str]:
    player = scene.name(t, seat)
    now = then = exposure(scene.view, seat).bit_count()
    if scene.view.rules.answers is Answers.LATE:
        then = exposure_by_their_turn(scene.view, seat).bit_count()
    if now == 1:
        return 0, t("race.knows", player=player)
    if then == 1:
        return 1, t("race.will_know", player=player)
    if then < now:
        return then, t("race.closing", player=player, codes=then)
    return now, t("race.codes", player=player, codes=now)
