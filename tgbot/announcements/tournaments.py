"""A group gets a tournament's one card, a line for each round and the podium, but no boards."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from tgbot.announcements.destinations import (
    PAGE_SECONDS,
    Destination,
    group_chat,
    private_chat,
    remove_buttons,
    send,
)
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.screens import standings, tournament
from tgbot.screens.language import Language
from tgbot.screens.screen import Screen
from tgbot.screens.tournament import TournamentScene
from tgbot.store.tournaments import Contest


def scene_of(contest: Contest, *, private: bool = False) -> TournamentScene:
    return TournamentScene(contest.id, contest.tournament, contest.venue.title if private else "")


async def change(work: Work, event: events.TournamentChanged) -> None:
    await _show_card(work, event.contest, afresh=event.afresh, unhurried=True)


async def round_paired(work: Work, event: events.RoundPaired) -> None:
    contest = event.contest
    await _show_card(work, contest)
    if len(contest.tournament.rounds) == 1 and (contest.changes or contest.called_at):
        for to in await _private_chats(work, contest, contest.tournament.active):
            remove_buttons(work, to, contest.id)
    group = await _group_of(work, contest)
    send(work, group, tournament.round_begun(group.t, scene_of(contest)))
    for bye in (each for each in contest.tournament.rounds[-1] if each.is_bye):
        await _tell(work, contest, bye.entrants, partial(tournament.bye, scores=any(bye.halves)))


async def options_changed(work: Work, event: events.OptionsChanged) -> None:
    await _tell(work, event.contest, event.entrants, tournament.options_changed)


async def confirmation_wanted(work: Work, event: events.ConfirmationWanted) -> None:
    await _tell(work, event.contest, event.entrants, tournament.are_you_there)


async def not_confirmed(work: Work, event: events.NotConfirmed) -> None:
    await _tell(work, event.contest, event.entrants, tournament.begun_without)


async def dropped(work: Work, event: events.DroppedForAbsence) -> None:
    await _tell(work, event.contest, [event.entrant], tournament.dropped)


async def ending(work: Work, event: events.TournamentEnded) -> None:
    contest, ended = event.contest, event.contest.tournament
    await _show_card(work, contest)
    if ended.rounds:
        await podium(work, event)
    for to in await _private_chats(work, contest, range(len(ended.entrants))):
        is_awaited = bool(ended.rounds) and to.seat not in ended.gone
        shown = standings.podium(to.t, scene_of(contest, private=True), to.seat)
        send(work, to if is_awaited else replace(to, silent=True), shown)


async def podium(work: Work, event: events.TournamentEvent) -> None:
    group = replace(await _group_of(work, event.contest), game=event.contest.id)
    send(work, group, standings.podium(group.t, scene_of(event.contest)))


async def _show_card(
    work: Work, contest: Contest, *, afresh: bool = False, unhurried: bool = False
) -> None:
    to = (await _group_of(work, contest)).as_card(contest.id, repost=afresh)
    to, scene = replace(to, card_seconds=contest.lifetime), scene_of(contest)
    if contest.tournament.is_signing_up:
        card = tournament.sign_up_card(to.t, scene, options_shown=contest.options_shown)
    else:
        card, to = standings.table(to.t, scene), replace(to, silent=True)
        if not contest.tournament.rounds:
            to = to.in_passing(card, PAGE_SECONDS)
    send(work, to, replace(card, unhurried=unhurried))


async def _tell(
    work: Work,
    contest: Contest,
    entrants: Iterable[int],
    render: Callable[[Language, TournamentScene], Screen],
) -> None:
    for to in await _private_chats(work, contest, entrants):
        send(work, to, render(to.t, scene_of(contest, private=True)))


async def _group_of(work: Work, contest: Contest) -> Destination:
    return group_chat(work, await work.group(contest.venue.chat), contest.venue.thread)


async def _private_chats(
    work: Work, contest: Contest, entrants: Iterable[int]
) -> list[Destination]:
    """Each has its entrant's number for a seat."""
    is_night = (await _group_of(work, contest)).silent
    users = await work.people_in(contest.tournament.entrants[entrant] for entrant in entrants)
    return [
        private_chat(
            user.id, user.language, contest.tournament.entrant_of(user.id), silent=is_night
        )
        for user in users
        if user.reachable
    ]
