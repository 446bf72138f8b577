"""Each player's totals across games."""

from tgbot.play.events import Ended
from tgbot.play.work import Work
from tgbot.rules.moves import Ask


async def count_result(work: Work, event: Ended) -> None:
    match, game = event.match, event.match.game
    if not (game.was_played_out and match.traits.in_statistics):
        return
    for user in await work.people_in(match.players):
        seat = match.seat_of(user.id)
        asked = sum(isinstance(move, Ask) and move.player == seat for move, _ in game.history)
        user.stats = user.stats.after(won=seat == game.winner, questions=asked)
        work.store.put(user)
