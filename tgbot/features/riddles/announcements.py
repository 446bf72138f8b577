"""A group's riddle card, and what riddles add to other pages."""

from dataclasses import replace

from tgbot.chat.destinations import group_chat, send
from tgbot.chat.profiles import Group
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.riddles.buttons import RiddleAction
from tgbot.features.riddles.documents import GroupRiddles, RiddlePlayer, StoredRiddle, solvers_of
from tgbot.features.riddles.events import RiddleChanged
from tgbot.features.riddles.screens import cards
from tgbot.features.riddles.screens.cards import RiddleScene
from tgbot.games.announcements.pages import MonthlyTablesPage, SettingsPage, StatsPage
from tgbot.rules.player import Player
from tgbot.ui.language import Language
from tgbot.ui.screen import switch

ROWS_SHOWN = 5


def scene_of(work: UnitOfWork, stored: StoredRiddle) -> RiddleScene:
    return RiddleScene(stored.id, stored.riddle, work.bot_username, stored.venue is not None)


async def card(work: UnitOfWork, event: RiddleChanged) -> None:
    stored, scene = event.stored, scene_of(work, event.stored)
    assert stored.venue is not None
    group = await work.group(stored.venue.chat)
    to = group_chat(work, group, stored.venue.thread).as_card(stored.id, repost=event.afresh)
    if stored.is_open:
        send(work, to, cards.card(to.t, scene, stored.answers))
        return
    winner = Player(stored.player, (await work.user(stored.player)).name) if stored.player else None
    shown = cards.result(to.t, scene, winner, stored.answers, await _table(work, to.t, group))
    send(work, to if winner else replace(to, silent=True), shown)


async def on_monthly_tables(work: UnitOfWork, page: MonthlyTablesPage) -> None:
    if GroupRiddles.of(page.group).latest:
        page.notes.append(await _table(work, page.t, page.group))


async def on_stats(_: UnitOfWork, page: StatsPage) -> None:
    if (progress := RiddlePlayer.of(page.user).progress).solved:
        page.notes.append(cards.record(page.t, progress))


async def on_settings(_: UnitOfWork, page: SettingsPage) -> None:
    if isinstance(page.profile, Group):
        is_on = not GroupRiddles.of(page.profile).are_off
        page.rows.append(switch(page.t, RiddleAction.SET_RIDDLES, is_on=is_on))


async def _table(work: UnitOfWork, t: Language, group: Group) -> str:
    top = await work.store.boards.top(solvers_of(group, work.now), ROWS_SHOWN)
    return cards.monthly_table(t, top.rows)
