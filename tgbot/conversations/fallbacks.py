"""/join, /leave, /begin and /cancel mean a group's tournament if they can mean nothing else."""

from functools import wraps

from tgbot.conversations.routing import Step
from tgbot.conversations.visit import Visit
from tgbot.play.tournament_requests import at_hand
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.taps import Tap

_NOTHING_ELSE = (Reason.NO_LOBBY, Reason.GAME_BEGUN, Reason.NOTHING_TO_CANCEL)


def or_the_tournament(step: Step, tournament_step: Step) -> Step:
    @wraps(step)
    async def either(visit: Visit, tap: Tap) -> object:
        try:
            return await step(visit, tap)
        except Refusal as refusal:
            is_open = refusal.reason in _NOTHING_ELSE and visit.group and not tap.game
            if is_open and await at_hand(visit.work, visit):
                return await tournament_step(visit, tap)
            raise

    return either
