"""A spectator's one sealed prediction of a game's winner, and the group's table of them."""

from dataclasses import replace

from tgbot.play.access import Actor, person, watchable_match
from tgbot.play.events import Ended
from tgbot.play.forgetting_queue import spare
from tgbot.play.ratings import note_listed, scores_of
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.player import Player
from tgbot.rules.predictions import MAX_PREDICTIONS, Prediction, Predictor, are_open
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.tables import trim
from tgbot.rules.view import view_of
from tgbot.store.documents import Match


async def open_to(work: Work, actor: Actor, game_id: str, winner: int) -> Match:
    """The game, if the actor may make this prediction about it."""
    user, match = person(actor), await watchable_match(work, actor, game_id)
    if match.game.status is not Status.RUNNING:
        raise Refusal(Reason.GAME_OVER)
    if match.seat_of(user.id) is not None:
        raise Refusal(Reason.SPECTATORS_ONLY)
    if user.id in match.predictions:
        raise Refusal(Reason.ALREADY_PREDICTED)
    if not match.rated:
        raise Refusal(Reason.UNRATED_GAME)
    if not are_open(view_of(match.game)):
        raise Refusal(Reason.PREDICTIONS_CLOSED)
    if len(match.predictions) >= MAX_PREDICTIONS:
        raise Refusal(Reason.TOO_MANY_PREDICTIONS)
    if winner not in match.game.remaining:
        raise Refusal(Reason.STALE)
    return match


async def predict(work: Work, actor: Actor, game_id: str, winner: int) -> Match:
    match, user = await open_to(work, actor, game_id, winner), actor.user
    assert match.venue is not None
    match.predictions[user.id] = Prediction(user.name, winner)
    work.store.put(match)
    await spare(work, user.id, match.id)
    note_listed(work, user, await work.group(match.venue.chat))
    return match


async def count_result(work: Work, event: Ended) -> None:
    """Only a rated game counts, so that nobody can stage one for its predictions.

    Without a winner nobody was right or wrong, but an admin who cancels it has lost their own.
    """
    match = event.match
    judged = [p.id for p in match.cancelled_by] if match.game.winner is None else match.predictions
    spectators = [Player(user_id) for user_id in judged if user_id in match.predictions]
    if not (spectators and match.venue and match.rated):
        return
    scores = await scores_of(work, await work.group(match.venue.chat))
    for user in await work.people_in(spectators):
        made = match.predictions[user.id] = replace(match.predictions[user.id], name=user.name)
        for table in (scores.predictors, scores.predictors_this_month):
            row, is_right = table.pop(user.id, Predictor("")), made.winner == match.game.winner
            table[user.id] = Predictor(user.name, row.right + is_right, row.made + 1)
            trim(table, lambda row: (row.right, -row.made))
    work.store.put(match)
    work.store.put(scores)
