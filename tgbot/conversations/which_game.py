"""Which game an update is about, and how its chat may see it."""

from collections.abc import Callable
from dataclasses import replace

from tgbot.announcements.scenes import scene_of
from tgbot.conversations import game_meant
from tgbot.conversations.visit import Visit
from tgbot.play.access import matches_meant, running_here, watchable_match
from tgbot.play.boards import note_panel
from tgbot.play.moves import check_may_move
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.game_list import which_game
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match


def scene_for(visit: Visit, match: Match) -> Scene:
    """A player's own view where only they see it; otherwise everyone's."""
    if not visit.confidential:
        return scene_of(visit.work, match)
    if visit.ephemeral:
        note_panel(visit.work, match, visit.user.id)
    seat = match.seat_of(visit.user.id)
    scene = scene_of(visit.work, match, seat, visit.user.own_zone)
    if seat is not None and visit.private:
        return scene
    return replace(scene, for_spectator=seat is None, ephemeral=not visit.private)


async def choose_match(
    visit: Visit,
    tap: Tap,
    fits: Callable[[Match], bool] = lambda _: True,
    otherwise: Reason = Reason.NO_GAME,
) -> Match | None:
    """The game named or replied to, or the only one that fits. Else asks, and returns None."""
    if tap.game:
        return await watchable_match(visit.work, visit, tap.game)
    fitting = await matches_meant(visit.work, visit, fits, otherwise)
    replied_to = await game_meant.replied_to(visit, await running_here(visit.work, visit))
    if replied_to == []:
        raise Refusal(Reason.GAME_OVER)
    if replied_to and len(replied_to) == 1:
        fitting = replied_to
    if len(fitting) == 1:
        return fitting[0]
    scenes = [scene_for(visit, match) for match in fitting]
    visit.send(which_game(visit.t, scenes, tap.action, tap.detail, visit.owner))
    return None


async def match_to_move_in(visit: Visit, tap: Tap) -> Match | None:
    """Like `choose_match`, where it is the sender's turn, and the one the button is for."""
    match = await choose_match(
        visit, tap, lambda m: m.seat_of(visit.user.id) == m.game.turn, Reason.NOT_YOUR_TURN
    )
    if match:
        # A command or a deep link was made for no turn in particular.
        check_may_move(match, visit.user.id, tap.turn if visit.tap else None)
        if visit.tap and tap.detail and tap.edits != match.edits:
            raise Refusal(Reason.STALE)
    return match
