"""One true line about how a game was won, for its result."""

from tgbot.deduction.notepad import candidates
from tgbot.deduction.race import chance_of
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import percent
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View, view_then
from tgbot.ui.language import Language

LONG_LOSING_RUN = 3


def story(t: Language, scene: Scene) -> str | None:
    """The rarest thing that is true. None without a winner, or if nothing was played."""
    view = scene.view
    if view.winner is None:
        return None
    winner, (last, was_right) = scene.name(t, view.winner), view.history[-1]
    if scene.losses_before >= LONG_LOSING_RUN:
        rival = scene.name(t, 1 - view.winner)
        return t("story.at_last", player=winner, rival=rival, count=scene.losses_before)
    if isinstance(last, Guess):
        chance = chance_of(_before_last_move(view, last.player), last)
        words = {"player": scene.name(t, last.player), "chance": percent(t, chance)}
        if was_right and chance < 1:
            return t("story.gamble", **words)
        if chance and not was_right:
            return t("story.lost_gamble", **words)
    if was_right:
        left, seat = min((_codes_left(view, s), s) for s in _others_in(view, view.winner))
        if left == 1:
            return t("story.just_ahead", player=winner, rival=scene.name(t, seat))
        return t("story.well_ahead", rival=scene.name(t, seat), count=left)
    if not any(isinstance(move, Ask) for move, _ in view.history):
        return None
    left = _codes_left(view, view.winner)
    return (
        t("story.was_sure", player=winner)
        if left == 1
        else t("story.cut_short", player=winner, count=left)
    )


def _before_last_move(view: View, seat: int) -> View:
    return view_then(view, seat, len(view.history) - 1)


def _others_in(view: View, seat: int) -> list[int]:
    """The other seats that were still in before the last move."""
    out = set(view.out) - {view.history[-1].move.player}
    return [other for other in range(len(view.codes)) if other != seat and other not in out]


def _codes_left(view: View, seat: int) -> int:
    then = _before_last_move(view, seat)
    return min(candidates(then, target).bit_count() for target in _others_in(view, seat))
