"""A spectator's one secret prediction of a game's winner, and the group's table of predictors."""

from dataclasses import replace

from tgbot.chat.access import Actor, person
from tgbot.chat.forgetting_queue import spare
from tgbot.chat.groups import note_listed
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.ratings.documents import Predictions
from tgbot.features.ratings.rules import (
    MAX_PREDICTIONS,
    OPEN_FOR_TURNS,
    Prediction,
    PredictionReason,
    Predictor,
    are_open,
)
from tgbot.features.ratings.service.tables import ratings_of
from tgbot.games.documents.match import Match
from tgbot.games.events import GameScoring
from tgbot.games.service.access import watchable_match
from tgbot.rules.game import Status
from tgbot.rules.player import Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of


async def open_to(work: UnitOfWork, actor: Actor, game_id: str, winner: int) -> Match:
    """The game, if the actor may make this prediction about it."""
    user, match = person(actor), await watchable_match(work, actor, game_id)
    if match.game.status is not Status.RUNNING:
        raise Refusal(Reason.GAME_OVER)
    if match.seat_of(user.id) is not None:
        raise Refusal(PredictionReason.SPECTATORS_ONLY)
    if user.id in Predictions.of(match).by_spectator:
        raise Refusal(PredictionReason.ALREADY_PREDICTED)
    if not match.rated:
        raise Refusal(PredictionReason.UNRATED_GAME)
    if not are_open(view_of(match.game)):
        raise Refusal(PredictionReason.PREDICTIONS_CLOSED, limit=OPEN_FOR_TURNS)
    if len(Predictions.of(match).by_spectator) >= MAX_PREDICTIONS:
        raise Refusal(PredictionReason.TOO_MANY_PREDICTIONS, limit=MAX_PREDICTIONS)
    if winner not in match.game.remaining:
        raise Refusal(Reason.STALE)
    return match


async def predict(work: UnitOfWork, actor: Actor, game_id: str, winner: int) -> Match:
    match, user = await open_to(work, actor, game_id, winner), actor.user
    assert match.venue is not None
    Predictions.of(match).by_spectator[user.id] = Prediction(user.name, winner)
    work.store.put(match)
    await spare(work, user.id, match.id)
    note_listed(work, user, await work.group(match.venue.chat))
    return match


async def count_result(work: UnitOfWork, event: GameScoring) -> None:
    """Score a game's predictions. Only rated games count, so that nobody can stage one for this.

    With no winner they are void, except that an admin who cancels the game loses their own.
    """
    match, predictions = event.match, Predictions.of(event.match).by_spectator
    judged = [p.id for p in match.cancelled_by] if match.game.winner is None else predictions
    spectators = [Player(user_id) for user_id in judged if user_id in predictions]
    if not (spectators and match.venue and match.rated):
        return
    group = await work.group(match.venue.chat)
    scores, users = await ratings_of(work, group), await work.people_in(spectators)
    for user in users:
        predictions[user.id] = replace(predictions[user.id], name=user.name)
    for _, board in scores.both_periods:
        rows = await work.store.boards.rows(board, (user.id for user in users))
        for user in users:
            row = rows.get(user.id, Predictor(""))
            is_right = predictions[user.id].winner == match.game.winner
            rows[user.id] = Predictor(user.name, row.right + is_right, row.made + 1)
        work.store.boards.put(board, rows)
    work.store.put(match)
    work.store.put(scores)
