"""Announces the end of a search for an opponent, and adds the search to /games."""

from dataclasses import replace

from tgbot.chat.destinations import private_chat, send
from tgbot.chat.events import UserForgotten
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.matchmaking import screens
from tgbot.features.matchmaking.buttons import MatchmakingAction
from tgbot.features.matchmaking.events import SearchEnded
from tgbot.features.matchmaking.service.search import pace_awaited
from tgbot.games.announcements.pages import GamesPage
from tgbot.ui.screen import menu_row


async def search_ended(work: UnitOfWork, event: SearchEnded) -> None:
    user = event.user
    to = private_chat(user, silent=user.quiet.covers(work.now))
    if event.found:  # Only an edit: the deal that follows notifies.
        send(work, to.in_place_of_retired(), screens.found(to.t))
    else:
        send(work, to, screens.given_up(to.t, has_lapsed=True))


async def on_games_page(work: UnitOfWork, page: GamesPage) -> None:
    if await pace_awaited(work, page.user):
        page.notes.append(page.t("games.also.play"))
        page.rows.append(menu_row(page.t, MatchmakingAction.PLAY))


async def user_forgotten(work: UnitOfWork, event: UserForgotten) -> None:
    if await pace_awaited(work, event.user):
        to = private_chat(event.user).in_place_of_retired()
        send(work, to, replace(screens.given_up(to.t, has_lapsed=False), keyboard=[]))
