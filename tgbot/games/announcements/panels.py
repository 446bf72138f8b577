"""Keeping members' panels up to date with the game that they show."""

from collections.abc import Iterable

from tgbot.chat.destinations import panel, send
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements.scenes import scene_of, spectator_page
from tgbot.games.documents.match import Match
from tgbot.games.screens import spectator, votes
from tgbot.games.screens.turn import turn_card
from tgbot.rules.game import Status
from tgbot.rules.votes import VoteEnd
from tgbot.store.queues.messages import Ephemeral
from tgbot.ui.screen import Screen, with_first_line


async def move(work: UnitOfWork, event: events.Moved) -> None:
    match = event.match
    if match.game.status is Status.RUNNING:
        reads_result = event.move.player if event.mover_knows and not event.planned else None
        # A half-made move or plan stays open, unless its player's turn has come or gone.
        moved = {each.player for each in (event.move, *event.planned)}
        affected = moved | {match.game.turn} if event.turn_passed else moved
        await show(work, match, (await _out_of_wizards(work, match) | affected) - {reads_result})
        await _show_watchers(work, match)


async def move_made_elsewhere(work: UnitOfWork, match: Match, seat: int) -> None:
    """Update the mover's panel after a move whose result they were shown somewhere else."""
    if match.game.status is Status.RUNNING:
        await show(work, match, [seat])


async def refresh(work: UnitOfWork, event: events.GameEvent) -> None:
    """Show a new deadline or a vote. The vote's own ✅ could appear where a move's just was."""
    await show(work, event.match, await _out_of_wizards(work, event.match))


async def vote_ended(work: UnitOfWork, event: events.VoteEnded) -> None:
    match = event.match
    # A player who has just ended the vote by moving is reading their answer, so skip them.
    mover = match.game.history[-1].move.player if event.why is VoteEnd.PLAYED_ON else None
    await show(work, match, await _out_of_wizards(work, match) - {mover}, event.why)


async def game_over(work: UnitOfWork, event: events.GameEnded) -> None:
    """Delete the game's panels, so that they do not hide the result."""
    await show(work, event.match, event.match.display.panels)
    await _show_watchers(work, event.match)


async def show(
    work: UnitOfWork, match: Match, seats: Iterable[int], vote: VoteEnd | None = None
) -> None:
    """Show the turn card in these seats' panels, or delete the panels if the game is over.

    `vote` says how a vote to cancel has just ended, if one has.
    """
    if not match.venue or not (seats := sorted(set(seats) & set(match.display.panels))):
        return
    group = await work.group(match.venue.chat)
    for user in await work.people_in(match.players[seat] for seat in seats):
        to = panel(work, user, group, Ephemeral(group.id, only_over=match.id))
        scene = scene_of(work, match, to)
        card = turn_card(to.t, scene) if scene.view.is_running else Screen("", [])
        send(work, to, with_first_line(to.t, votes.ending(to.t, vote), card) if vote else card)


async def _show_watchers(work: UnitOfWork, match: Match) -> None:
    if not (match.venue and match.display.watchers):
        return
    group, is_running = await work.group(match.venue.chat), match.game.status is Status.RUNNING
    # A move replaces only the spectator page, not a feature's card, such as a prediction's.
    place = Ephemeral(group.id, only_over=spectator.live_name(match.id) if is_running else match.id)
    known = {user.id: user for user in await work.store.get_readable(User, match.display.watchers)}
    for user in (known.get(user_id) or User(id=user_id) for user_id in match.display.watchers):
        to = panel(work, user, group, place)
        send(work, to, await spectator_page(work, match, to) if is_running else Screen("", []))


def half_made_move(game_id: str) -> str:
    """The live name of a wizard's step in a panel."""
    return f"{game_id}-move"


async def _out_of_wizards(work: UnitOfWork, match: Match) -> set[int]:
    """The seats with a panel, except those whose panel shows an unfinished move or plan."""
    seats = set(match.display.panels)
    if seats and match.venue:
        group = await work.group(match.venue.chat)
        for seat in match.display.panels:
            shown = await work.store.panel_of(group.id, match.players[seat].id)
            if shown and shown.shows == half_made_move(match.id):
                seats.remove(seat)
    return seats
