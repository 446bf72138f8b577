"""Tells those who were waiting of a new table, and adds the button to a group's result."""

from tgbot.chat.destinations import private_chat, send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.nextgame.events import WaitOver
from tgbot.features.nextgame.screens import ask_row, table_is_open
from tgbot.games.announcements.pages import ResultPage
from tgbot.games.announcements.scenes import heading_of


async def wait_over(work: UnitOfWork, event: WaitOver) -> None:
    heading = heading_of(work, event.opened, private=True)
    for user in (each for each in event.users if each.reachable):
        to = private_chat(user, silent=user.quiet_in(event.group).covers(work.now))
        send(work, to, table_is_open(to.t, heading))


async def on_result(_: UnitOfWork, page: ResultPage) -> None:
    if page.in_group:
        page.rows.append(ask_row(page.t))
