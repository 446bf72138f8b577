"""What the cards for resigning, closing a lobby and being forgotten share."""

from dataclasses import replace

from tgbot.announcements.destinations import NOTICE_SECONDS
from tgbot.announcements.group_play import remove_typed_move
from tgbot.announcements.scenes import heading_of
from tgbot.conversations.visit import Visit
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import pages
from tgbot.screens.confirmations import LIVE_NAME
from tgbot.screens.payloads import Owner
from tgbot.screens.screen import Screen, lines, screen
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match, Sitting

ZONE_STEP = "zone"
"""What a card can be about, besides a game and nothing in particular."""


def awaiting(visit: Visit, card: Screen, about: str = "") -> Screen:
    """The card as it is to be shown. In private, /cancel then means it, while its game lasts."""
    if not visit.private:
        return card
    _note(visit, about)
    return replace(card, live=LIVE_NAME, retires=LIVE_NAME)


def is_awaited(visit: Visit) -> bool:
    return visit.private and visit.user.asked_about in ("", ZONE_STEP, *visit.user.games)


def answered(visit: Visit) -> None:
    if visit.private:
        _note(visit, None)


def check_owner(visit: Visit, tap: Tap) -> None:
    if Owner.decode(tap.detail).user_id not in (0, visit.user.id):
        raise Refusal(Reason.NOT_YOUR_BUTTON)


async def dismiss(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    if visit.private:
        put_away(visit)
    else:
        visit.notify("notice.dismissed")
        visit.remove_tapped()
        for match in await visit.work.store.get_readable(Match, filter(None, [tap.game])):
            remove_typed_move(visit.work, match, visit.destination)


def put_away(visit: Visit) -> None:
    answered(visit)
    notice = pages.notice(visit.t, visit.t("notice.dismissed"), private=visit.private)
    visit.replace(replace(notice, retires=LIVE_NAME))


def settle(visit: Visit, game: Sitting, key: str) -> None:
    """Replace the card with what came of it."""
    answered(visit)
    title = heading_of(visit.work, game, private=visit.private).title(visit.t)
    visit.replace(screen(visit.t, lines(title, visit.t(key)), retires=LIVE_NAME), NOTICE_SECONDS)


def _note(visit: Visit, about: str | None) -> None:
    if visit.user.asked_about != about:
        visit.user.asked_about = about
        visit.work.store.put(visit.user)
