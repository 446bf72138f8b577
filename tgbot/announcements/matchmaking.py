"""The end of a wait for an opponent."""

from tgbot.announcements.destinations import private_chat, send
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.screens import matchmaking


async def search_ended(work: Work, event: events.SearchEnded) -> None:
    user = event.user
    to = private_chat(user.id, user.language, silent=user.quiet.covers(work.now))
    if event.found:  # The deal that follows is what rings.
        send(work, to.in_place_of_retired(), matchmaking.found(to.t))
    else:
        send(work, to, matchmaking.given_up(to.t, has_lapsed=True))
