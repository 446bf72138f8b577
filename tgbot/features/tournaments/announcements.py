"""Tournament messages. The group gets one card, a line per round and the podium, but no boards."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from tgbot.chat.destinations import (
    PAGE_SECONDS,
    Destination,
    group_chat,
    private_chat,
    remove_buttons,
    send,
)
from tgbot.chat.events import PauseChanged, UserForgotten
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.tournaments.buttons import TournamentAction
from tgbot.features.tournaments.documents import StoredTournament, TournamentMatch
from tgbot.features.tournaments.events import (
    ConfirmationWanted,
    DroppedForAbsence,
    NotConfirmed,
    OptionsChanged,
    RoundPaired,
    TournamentChanged,
    TournamentEnded,
    TournamentEvent,
)
from tgbot.features.tournaments.screens import rounds, sign_up, standings
from tgbot.features.tournaments.screens.rounds import round_begun
from tgbot.features.tournaments.screens.scene import DuelScreens, TournamentScene
from tgbot.features.tournaments.service.rounds import open_for, open_in
from tgbot.games.announcements.pages import GamesPage
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, menu_row, with_first_line


def scene_of(stored: StoredTournament, *, private: bool = False) -> TournamentScene:
    return TournamentScene(stored.id, stored.tournament, stored.venue.title if private else "")


async def change(work: UnitOfWork, event: TournamentChanged) -> None:
    await _show_card(work, event.stored, afresh=event.afresh, unhurried=True)


async def pause_changed(work: UnitOfWork, event: PauseChanged) -> None:
    if (stored := await open_in(work, event.group)) and stored.tournament.rounds:
        await _show_card(work, stored)


async def round_paired(work: UnitOfWork, event: RoundPaired) -> None:
    stored = event.stored
    await _show_card(work, stored)
    if len(stored.tournament.rounds) == 1 and (stored.changes or stored.called_at):
        for to in await _private_chats(work, stored, stored.tournament.active):
            remove_buttons(work, to, stored.id)
    group = await _group_of(work, stored)
    send(work, group, round_begun(group.t, scene_of(stored)))
    for bye in (each for each in stored.tournament.rounds[-1] if each.is_bye):
        await _tell(work, stored, bye.entrants, partial(rounds.bye, scores=any(bye.halves)))


async def options_changed(work: UnitOfWork, event: OptionsChanged) -> None:
    await _tell(work, event.stored, event.entrants, sign_up.options_changed)


async def confirmation_wanted(work: UnitOfWork, event: ConfirmationWanted) -> None:
    await _tell(work, event.stored, event.entrants, sign_up.are_you_there)


async def not_confirmed(work: UnitOfWork, event: NotConfirmed) -> None:
    await _tell(work, event.stored, event.entrants, sign_up.begun_without)


async def dropped(work: UnitOfWork, event: DroppedForAbsence) -> None:
    await _tell(work, event.stored, [event.entrant], rounds.dropped)


async def ending(work: UnitOfWork, event: TournamentEnded) -> None:
    stored, ended = event.stored, event.stored.tournament
    await _show_card(work, stored)
    if ended.rounds:
        await podium(work, event)
    for to in await _private_chats(work, stored, range(len(ended.entrants))):
        is_awaited = bool(ended.rounds) and to.seat not in ended.gone
        shown = standings.podium(to.t, scene_of(stored, private=True), to.seat)
        send(work, to if is_awaited else replace(to, silent=True), shown)


async def podium(work: UnitOfWork, event: TournamentEvent) -> None:
    group = replace(await _group_of(work, event.stored), game=event.stored.id)
    send(work, group, standings.podium(group.t, scene_of(event.stored)))


async def _show_card(
    work: UnitOfWork, stored: StoredTournament, *, afresh: bool = False, unhurried: bool = False
) -> None:
    to = (await _group_of(work, stored)).as_card(stored.id, repost=afresh)
    to, scene = replace(to, card_seconds=stored.lifetime), scene_of(stored)
    if stored.tournament.is_signing_up:
        card = sign_up.sign_up_card(to.t, scene, options_shown=stored.options_shown)
    else:
        card, to = standings.table(to.t, scene), replace(to, silent=True)
        if not stored.tournament.rounds:
            to = to.temporary(card, PAGE_SECONDS)
        elif (await work.group(to.chat)).paused_until and not stored.tournament.ending:
            card = with_first_line(to.t, to.t("line.paused"), card)
    send(work, to, replace(card, unhurried=unhurried))


async def _tell(
    work: UnitOfWork,
    stored: StoredTournament,
    entrants: Iterable[int],
    render: Callable[[Language, TournamentScene], Screen],
) -> None:
    for to in await _private_chats(work, stored, entrants):
        send(work, to, render(to.t, scene_of(stored, private=True)))


async def _group_of(work: UnitOfWork, stored: StoredTournament) -> Destination:
    return group_chat(work, await work.group(stored.venue.chat), stored.venue.thread)


async def _private_chats(
    work: UnitOfWork, stored: StoredTournament, entrants: Iterable[int]
) -> list[Destination]:
    """The private chats of the reachable entrants, each with the entrant's index as its `seat`."""
    group = await work.group(stored.venue.chat)
    users = await work.people_in(stored.tournament.entrants[entrant] for entrant in entrants)
    return [
        private_chat(
            user,
            stored.tournament.entrant_of(user.id),
            silent=user.quiet_in(group).covers(work.now),
        )
        for user in users
        if user.reachable
    ]


def screens_for(match: TournamentMatch) -> DuelScreens:
    return DuelScreens(match.tournament, match.round)


async def on_games_page(work: UnitOfWork, page: GamesPage) -> None:
    if any(each.tournament.is_in(page.user.id) for each in await open_for(work, page.user)):
        page.notes.append(page.t("games.also.tournament"))
        page.rows.append(menu_row(page.t, TournamentAction.TOURNAMENT))


async def user_forgotten(work: UnitOfWork, event: UserForgotten) -> None:
    """Remove the buttons from the user's tournament messages, since no later message will."""
    for stored in await open_for(work, event.user):
        remove_buttons(work, private_chat(event.user), stored.id)
