"""Adds the question "where are you?" to a player's hand, or to word of a missed turn."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.settings import screens, service
from tgbot.games.announcements.pages import PlayerPage


async def on_player_page(work: UnitOfWork, page: PlayerPage) -> None:
    if await service.should_ask_zone(work, page.match, page.user_id, again=page.has_missed):
        page.notes.append(page.t("settings.where"))
        page.rows.append(screens.where_row(page.t, page.match.id))
