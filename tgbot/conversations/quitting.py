"""Resigning, calling a game off and being forgotten. Each passes through a confirm card."""

from tgbot.conversations import gathering
from tgbot.conversations.finding import choose_match, scene_for, seat_in, tapped_match
from tgbot.conversations.routing import (
    Handler,
    by_a_person,
    check_owner,
    in_private,
    on_both,
    on_tap,
)
from tgbot.conversations.visit import Visit
from tgbot.play import lobbies, moves, people
from tgbot.rules.game import Status, cancel, check_still_in
from tgbot.rules.moves import Resign
from tgbot.rules.refusal import Reason
from tgbot.screens import confirmations
from tgbot.screens.screen import lines, screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import Match


async def offer_resignation(visit: Visit, tap: Tap) -> None:
    def is_in(match: Match) -> bool:
        return match.seat_of(visit.user.id) in match.game.remaining

    if match := await choose_match(visit, tap, is_in, Reason.NOT_PLAYING):
        seat = seat_in(visit, match)
        check_still_in(match.game, seat)
        visit.send(confirmations.resignation(visit.t, scene_for(visit, match), seat))


async def resign(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    match = await tapped_match(visit, tap)
    await moves.make_move(
        visit.work,
        match,
        Resign(seat_in(visit, match)),
        lambda: _settle(visit, match, "notice.resigned"),
    )


async def offer_cancellation(visit: Visit, tap: Tap) -> None:
    if not tap.game and await lobbies.lobby_in(visit.work, visit.group or visit.user, visit.thread):
        await gathering.close(visit, tap)
    elif match := await choose_match(visit, tap):
        cancel(match.game)
        visit.send(confirmations.cancellation(visit.t, scene_for(visit, match), match.cancel_votes))


async def agree_to_cancel(visit: Visit, tap: Tap) -> None:
    match = await tapped_match(visit, tap)
    if await visit.is_admin():
        await moves.call_off(visit.work, match)
    else:
        await moves.vote_to_cancel(visit.work, match, seat_in(visit, match))
    if match.game.status is Status.RUNNING:
        visit.replace(
            confirmations.cancellation(visit.t, scene_for(visit, match), match.cancel_votes)
        )
    else:
        _settle(visit, match, "end.cancelled")


async def offer_forgetting(visit: Visit, _: Tap) -> None:
    visit.send(confirmations.forgetting(visit.t, visit.user.id))


async def forget(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    await people.forget(visit.work, visit.user)
    visit.replace(screen(visit.t, visit.t("forget.done")))


async def dismiss(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    visit.show(screen(visit.t, visit.t("notice.dismissed")))


def _settle(visit: Visit, match: Match, key: str) -> None:
    title = visit.work.heading(match, private=visit.private).title(visit.t)
    visit.replace(screen(visit.t, lines(title, visit.t(key))))


def handlers() -> list[Handler]:
    return [
        *on_both("resign", Action.RESIGN, by_a_person(offer_resignation)),
        *on_both("cancel", Action.CANCEL, offer_cancellation),
        *on_both("forgetme", Action.FORGET, in_private(offer_forgetting)),
        on_tap(Action.RESIGN_CONFIRMED, resign),
        on_tap(Action.CANCEL_CONFIRMED, agree_to_cancel),
        on_tap(Action.FORGET_CONFIRMED, in_private(forget)),
        on_tap(Action.DISMISS, dismiss),
    ]
