"""Commands such as /join mean a tournament if they can mean nothing else."""

from functools import wraps

from tgbot.conversations.routing import Step
from tgbot.conversations.visit import Visit
from tgbot.play.access import lobbies_here, running_here
from tgbot.play.tournament_requests import at_hand
from tgbot.rules.refusal import Refusal
from tgbot.screens.taps import Tap


def or_the_tournament(step: Step, tournament_step: Step) -> Step:
    @wraps(step)
    async def either(visit: Visit, tap: Tap) -> object:
        try:
            return await step(visit, tap)
        except Refusal:
            if tap.game or not await _only_a_tournament_is_here(visit):
                raise
        return await tournament_step(visit, tap)

    return either


async def _only_a_tournament_is_here(visit: Visit) -> bool:
    games = await running_here(visit.work, visit)
    if await lobbies_here(visit.work, visit) or any(not (g.tournament or g.day) for g in games):
        return False
    return await at_hand(visit.work, visit) is not None
