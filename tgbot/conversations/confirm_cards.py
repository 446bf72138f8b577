"""What the cards for resigning, closing a lobby and being forgotten share."""

from dataclasses import replace

from tgbot.announcements.scenes import heading_of
from tgbot.conversations.visit import Visit
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import pages
from tgbot.screens.payloads import Owner
from tgbot.screens.screen import Screen, lines, screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import Sitting

LIVE_NAME = "confirm"
_AWAITED = Tap(Action.DISMISS).data()


async def ask(visit: Visit, card: Screen) -> None:
    """In private, /cancel then means this card."""
    if visit.private:
        card = replace(card, live=LIVE_NAME, retires=LIVE_NAME)
        await visit.work.store.keep_draft(visit.user.id, _AWAITED)
    visit.send(card)


async def is_awaited(visit: Visit) -> bool:
    return visit.private and await visit.work.store.draft_of(visit.user.id) == _AWAITED


def check_owner(visit: Visit, tap: Tap) -> None:
    if Owner.decode(tap.detail).user_id not in (0, visit.user.id):
        raise Refusal(Reason.NOT_YOUR_BUTTON)


async def dismiss(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    await put_away(visit)


async def put_away(visit: Visit) -> None:
    await answered(visit)
    notice = pages.notice(visit.t, visit.t("notice.dismissed"), private=visit.private)
    visit.replace(replace(notice, retires=LIVE_NAME))


async def answered(visit: Visit) -> None:
    if await is_awaited(visit):
        await visit.work.store.keep_draft(visit.user.id, "")


def settle(visit: Visit, game: Sitting, key: str) -> None:
    """Replace the card with what came of it."""
    title = heading_of(visit.work, game, private=visit.private).title(visit.t)
    visit.replace(screen(visit.t, lines(title, visit.t(key)), retires=LIVE_NAME))
