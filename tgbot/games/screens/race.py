"""How close each player is to cracking a code. Hidden when the notepad option is off."""

from tgbot.deduction.notepad import candidates, exposure
from tgbot.deduction.odds import odds_for
from tgbot.deduction.race import exposure_by_their_turn, public_counts
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import percent
from tgbot.rules.cards import Code
from tgbot.rules.code_set import BIT, members
from tgbot.rules.house_rules import Answers
from tgbot.ui.language import Language
from tgbot.ui.screen import lines


def threats(t: Language, scene: Scene) -> str | None:
    """How much each opponent has heard about the reader's code, if the reader is still in."""
    view = scene.view
    if not scene.options.notepad or view.is_out:
        return None
    return lines(t("race.title"), *(_threat(t, scene, seat) for seat in view.opponents))


def standings(t: Language, scene: Scene) -> str | None:
    """The group's count of possible codes. None if answers are whispered, as it hears none."""
    view = scene.view
    if not scene.options.notepad or view.seat is not None or view.rules.answers is Answers.WHISPER:
        return None
    counts = (
        t("race.count", player=scene.name(t, seat), codes=codes)
        for seat, codes in public_counts(view).items()
    )
    return t("race.public", counts=lines(*counts))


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


def _threat(t: Language, scene: Scene, seat: int) -> str:
    player = scene.name(t, seat)
    now = then = exposure(scene.view, seat).bit_count()
    if scene.view.rules.answers is Answers.LATE:
        then = exposure_by_their_turn(scene.view, seat).bit_count()
    if now == 1:
        return t("race.knows", player=player)
    if then == 1:
        return t("race.will_know", player=player)
    if then < now:
        return t("race.closing", player=player, codes=now, then=then)
    return t("race.codes", player=player, codes=now)
