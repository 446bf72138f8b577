"""A player in a game of their own, whose taps show whether other work holds the bot up."""

import time
from itertools import cycle

from benchmarks.crowd import Crowd, Table
from benchmarks.population import MOVES_MADE
from tests.kit.fingers import tap_as_if_offered


async def keep_tapping(crowd: Crowd, table: Table, waits: list[float]) -> None:
    """Someone in another game, whose taps are not counted as the crowd's last."""
    person = table.people[MOVES_MADE % 2]
    chat = crowd.chat_of(person)
    place = chat.post(time.time(), crowd.world.bot, text="…")["message_id"]
    for step in cycle(("", "1.middle...")):
        before, tapped_at = chat.messages[place], time.perf_counter()
        tap_as_if_offered(crowd.world, person, before, f"ask:{table.game_id}:{MOVES_MADE}:{step}")
        try:
            await crowd.see([chat], lambda before=before: chat.messages[place] is not before)
        finally:
            waits.append(time.perf_counter() - tapped_at)
