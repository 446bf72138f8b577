"""A player's ephemeral message follows their game, as long as it shows that game."""

from dataclasses import replace

from tgbot.announcements.destinations import panel, send
from tgbot.announcements.scenes import scene_of
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.screens.screen import Screen
from tgbot.screens.turn import turn_card
from tgbot.store.documents import Match
from tgbot.store.queues import Ephemeral


async def move(work: Work, event: events.Moved) -> None:
    match = event.match
    if match.game.status is Status.RUNNING:
        reads_result = event.move.player if event.mover_knows else None
        may_be_in_wizard = None if event.turn_passed else match.game.turn
        await _show(work, match, set(match.panels) - {reads_result, may_be_in_wizard})


async def move_made_elsewhere(work: Work, match: Match, seat: int) -> None:
    """Its player was shown the result, but not here."""
    if match.game.status is Status.RUNNING:
        await _show(work, match, {seat} & set(match.panels))


async def game_over(work: Work, event: events.Ended) -> None:
    """They go, and leave the result in sight."""
    await _show(work, event.match, set(event.match.panels))


async def _show(work: Work, match: Match, seats: set[int]) -> None:
    if not (seats and match.venue):
        return
    group = await work.group(match.venue.chat)
    for user in await work.people_in(match.players[seat] for seat in sorted(seats)):
        to = panel(work, user, group, Ephemeral(group.id, only_over=match.id))
        scene = scene_of(work, match, match.seat_of(user.id), user.own_zone)
        is_running = scene.view.is_running
        send(
            work,
            to,
            turn_card(to.t, replace(scene, ephemeral=True)) if is_running else Screen("", []),
        )
