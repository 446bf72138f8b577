"""What the cards for resigning, cancelling and being forgotten share."""

from tgbot.announcements.scenes import heading_of
from tgbot.conversations.visit import Visit
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.payloads import Owner
from tgbot.screens.screen import lines, screen
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match


def check_owner(visit: Visit, tap: Tap) -> None:
    if Owner.decode(tap.detail).user_id != visit.user.id:
        raise Refusal(Reason.NOT_YOUR_BUTTON)


async def dismiss(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    visit.show(screen(visit.t, visit.t("notice.dismissed")))


def settle(visit: Visit, match: Match, key: str) -> None:
    """Replace the card with what came of it."""
    title = heading_of(visit.work, match, private=visit.private).title(visit.t)
    visit.replace(screen(visit.t, lines(title, visit.t(key))))
