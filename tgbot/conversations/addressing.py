"""The opponent whom a typed move names at its start."""

from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.typed.words import is_unknown
from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.pages import MAX_TYPED_LENGTH


async def addressed(visit: Visit) -> tuple[str, list[tuple[str, int]]]:
    """The typed text without an opponent's name, and the game and seat of each so named."""
    if len(visit.typed) > MAX_TYPED_LENGTH:
        raise Refusal(Reason.TOO_LONG)
    typed = normalise(visit.typed).replace("،", " ").replace(",", " ").replace(":", " ").split()
    named = [
        (match.id, seat)
        for match in await running_here(visit.work, visit)
        if match.seat_of(visit.user.id) == match.game.turn
        for seat in match.game.remaining
        for first_name in normalise(match.players[seat].name).split()[:1]
        if seat != match.game.turn and typed[:1] == [first_name] and is_unknown(first_name)
    ]
    return " ".join(typed[1:]) if named else visit.typed, named


def only(named: list[tuple[str, int]]) -> tuple[str, int | None]:
    return named[0] if len(named) == 1 else ("", None)
