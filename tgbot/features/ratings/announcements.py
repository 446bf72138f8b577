"""Adds predictions to a game's result and to a spectator's notepad."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.ratings.documents import Predictions
from tgbot.features.ratings.screens import prediction_offer, right_predictions
from tgbot.games.announcements.pages import ResultPage, SpectatorPage


async def on_result(_: UnitOfWork, page: ResultPage) -> None:
    made = Predictions.of(page.match).by_spectator.values()
    if names := [each.name for each in made if each.winner == page.match.game.winner]:
        page.notes.append(right_predictions(page.t, names))


async def on_spectator_page(_: UnitOfWork, page: SpectatorPage) -> None:
    own = Predictions.of(page.match).by_spectator.get(page.user_id)
    note, rows = prediction_offer(page.t, page.scene, own.winner if own else None)
    page.notes.append(note)
    page.rows.extend(rows)
