"""In chaos: what goes on around the live boards, and whether they end up true."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks import audit
from benchmarks.crowd import Crowd, Table
from tests.kit.reading import bot_messages, buttons_of, text_of
from tgbot.playground.content import Json
from tgbot.playground.emulator import Call, LostReply
from tgbot.playground.state import Chat, Person
from tgbot.rules.plans import Slot
from tgbot.ui.taps import read_tap

RIVAL_SHARE = 0.25
"""Of moves: those that are confirmed in private and in the group at the same moment."""
CUT_SHORT_SECONDS = 15
"""A send that began so long before a kill may have been cut short by it."""


class Boards:
    def __init__(self, crowd: Crowd, random: Random, done: Counter[str]) -> None:
        self._crowd, self._random, self._done = crowd, random, done
        self.watched: set[int] = set()
        """The groups that have a board, and are never locked."""
        self._kills: list[float] = []
        self._sent: dict[tuple[int, int], Call] = {}
        self._before_the_end: dict[int, str] = {}
        crowd.before_confirming = self._crowd_in
        crowd.before_last_move = self._read_board
        crowd.emulator.observers.append(self._note)

    def audit(self, table: Table, record: Json) -> Iterator[str]:
        if table.group.id in self.watched:
            yield from audit.board_is_true(self._before_the_end[table.group.id], record)

    async def left_standing(self, tables: list[Table]) -> list[str]:
        """A board may outlast its game only if the bot cannot know its id, and until a tap."""
        return [*filter(None, await asyncio.gather(*map(self._see_boards_go, tables)))]

    async def _see_boards_go(self, table: Table) -> str | None:
        crowd, group = self._crowd, table.group
        try:
            await crowd.see([group], lambda: all(map(self._is_unknown, _boards_in(group))))
            for stray, data in _boards_in(group):
                self._done["copies of boards"] += 1
                crowd.world.tap(table.people[0], stray, data)
            await crowd.see([group], lambda: not _boards_in(group))
        except TimeoutError:
            return f"{table.game_id}: a board outlasted its game"
        return None

    def _crowd_in(self, table: Table, mover: Person, confirmation: str) -> bool:
        """The same move from the group, while another player asks for the board and taps 🕹."""
        boards, world = _boards_in(table.group), self._crowd.world
        is_a_plan = read_tap(confirmation).slot is not Slot.NOW
        if (
            is_a_plan
            or table.group.id not in self.watched
            or not boards
            or self._random.random() > RIVAL_SHARE
        ):
            return False
        (board, here), other = boards[-1], next(p for p in table.people if p is not mover)
        world.tap(mover, board, confirmation)
        world.write(other, table.group, "/board")
        world.tap(other, board, here)
        self._done["simultaneous moves"] += 1
        return True

    async def _read_board(self, table: Table) -> None:
        """Nobody moves now, so the board must catch up."""
        if table.group.id in self.watched:
            here = f"here:{table.game_id}:{self._crowd.questions}:"

            def look() -> Json | None:
                return next(
                    (each for each, data in _boards_in(table.group)[-1:] if data == here), None
                )

            board = await self._crowd.see([table.group], look)
            self._before_the_end[table.group.id] = text_of(board)
            self._done["boards read"] += 1

    def _is_unknown(self, board: tuple[Json, str]) -> bool:
        call = self._sent.get((board[0]["chat"]["id"], board[0]["message_id"]))
        return call is not None and (
            isinstance(call.error, LostReply)
            or any(-1 < kill - call.at < CUT_SHORT_SECONDS for kill in self._kills)
        )

    def note_kill(self) -> None:
        self._kills.append(time.time())

    def _note(self, call: Call) -> None:
        chat = call.parameters.get("chat_id", 0)
        if call.method == "sendMessage" and call.result and chat < 0:
            self._sent[chat, call.result["message_id"]] = call
        elif "message_id" in call.parameters and call.method != "deleteMessage":
            self._sent.pop((chat, call.parameters["message_id"]), None)  # The bot knows it.


def _boards_in(group: Chat) -> list[tuple[Json, str]]:
    """Each with its 🕹 button's data."""
    return [
        (message, button["callback_data"])
        for message in bot_messages(group)
        for button in buttons_of(message)
        if button.get("callback_data", "").startswith("here:")
    ]
