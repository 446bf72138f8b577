"""Which game an update is about, and whether its sender may see it."""

from collections.abc import Callable

from tgbot.conversations.visit import Visit
from tgbot.rules.game import Status, check_on_turn
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.game_list import which_game
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match, Venue


def is_here(visit: Visit, venue: Venue | None) -> bool:
    group = visit.group
    return bool(group and venue and venue.chat in (group.id, group.moved_from))


def seat_in(visit: Visit, match: Match) -> int:
    seat = match.seat_of(visit.user.id)
    if seat is None:
        raise Refusal(Reason.NOT_PLAYING)
    return seat


def scene_for(visit: Visit, match: Match) -> Scene:
    """The player's own view in private; everyone's in a group."""
    return visit.work.scene(match, seat_in(visit, match) if visit.private else None)


async def tapped_match(visit: Visit, tap: Tap) -> Match:
    """The game that a button names. Buttons can be forged, so it must belong to this chat."""
    match = await visit.work.match(tap.game)
    if visit.private:
        seat_in(visit, match)
    elif not is_here(visit, match.venue):
        raise Refusal(Reason.UNKNOWN_GAME)
    return match


async def running_here(visit: Visit) -> list[Match]:
    """This user's or this group's running games; in a forum, the topic's if it has any."""
    matches = await visit.work.store.get_readable(Match, (visit.group or visit.user).games)
    matches = [match for match in matches if match.game.status is Status.RUNNING]
    in_topic = [m for m in matches if visit.group and m.venue and m.venue.thread == visit.thread]
    return in_topic or matches


async def choose_match(
    visit: Visit,
    tap: Tap,
    fits: Callable[[Match], bool] = lambda _: True,
    otherwise: Reason = Reason.NO_GAME,
) -> Match | None:
    """The game named, or the only one that fits. If several fit, asks which and returns None."""
    if tap.game:
        return await tapped_match(visit, tap)
    running = await running_here(visit)
    fitting = [match for match in running if fits(match)]
    if not fitting:
        raise Refusal(otherwise if running else Reason.NO_GAME)
    if len(fitting) == 1:
        return fitting[0]
    visit.send(which_game(visit.t, [scene_for(visit, m) for m in fitting], tap.action, tap.detail))
    return None


async def match_to_move_in(visit: Visit, tap: Tap) -> Match | None:
    """Like `choose_match`, where it is the sender's turn, and the one the button is for."""
    match = await choose_match(
        visit, tap, lambda m: m.seat_of(visit.user.id) == m.game.turn, Reason.NOT_YOUR_TURN
    )
    if match:
        game = match.game
        check_on_turn(game, seat_in(visit, match))
        if visit.tap and tap.turn != game.turn_number:
            raise Refusal(Reason.STALE)
    return match
