"""Starting a turn's clock."""

from tgbot.play.work import Work
from tgbot.rules.clock import LONG_CLOCK, REMINDER_SHARE, run_clock
from tgbot.store.documents import Match


async def start_turn(work: Work, match: Match) -> None:
    if match.venue:
        match.quiet = (await work.group(match.venue.chat)).quiet
    else:
        for user in await work.people_in([match.players[match.game.turn]]):
            match.quiet = user.quiet
    match.cancel_proposals = 0
    seconds = match.options.turn_seconds

    def after(share: float) -> int:
        return round(run_clock(seconds, match.quiet, work.now, share * seconds))

    match.deadline = after(1)
    match.reminder = after(REMINDER_SHARE) if seconds >= LONG_CLOCK else None
    match.lost = work.store.lost
    work.store.schedule(match.id, match.reminder or match.deadline)
    if match.players[match.game.turn].level:
        work.store.wake_computer(match.id)
