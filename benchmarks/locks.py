"""In chaos: groups that are locked for a few moves, and whether their players miss anything."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks import audit
from benchmarks.crowd import Crowd, Table
from tests.kit.reading import buttons_of, text_of
from tgbot.playground.content import Json
from tgbot.playground.emulator import Call
from tgbot.ui.taps import Action, read_tap

LOCKED_TURNS = 3


class Locks:
    def __init__(self, crowd: Crowd, random: Random, done: Counter[str]) -> None:
        self._crowd, self._random, self._done = crowd, random, done
        self.turns: dict[int, range] = {}
        """By group: the turns in which it is locked."""
        self._ever_shown: dict[int, list[str]] = {}
        """In locked groups and their players' private chats, where later edits hide it."""
        self._boards: dict[int, dict[int, bool]] = {}
        """By group and count of moves: whether the last try at that board was accepted."""
        crowd.before_turn = self._lock_or_unlock
        crowd.emulator.observers.append(self._note)

    def add(self, table: Table) -> None:
        first = self._random.randrange(1, self._crowd.questions - LOCKED_TURNS + 1)
        self.turns[table.group.id] = range(first, first + LOCKED_TURNS)
        self._ever_shown |= {each.id: [] for each in (table.group, *table.people)}

    def audit(self, table: Table, record: Json) -> Iterator[str]:
        boards = self._boards.get(table.group.id)
        skipped = audit.skipped_by_board(boards, self._crowd.questions) if boards else set()
        self._done["questions checked in locked groups"] += self._crowd.questions - len(skipped)
        self._done["questions that their boards skipped"] += len(skipped)
        yield from audit.told_despite_a_lock(table, record, self._ever_shown, skipped)

    def _lock_or_unlock(self, table: Table, turn: int) -> None:
        is_locked = turn in self.turns.get(table.group.id, ())
        self._done["locks"] += is_locked and not table.group.locked
        table.group.locked = is_locked

    def _note(self, call: Call) -> None:
        chat, is_accepted = call.parameters.get("chat_id", 0), isinstance(call.result, dict)
        is_refused = "not enough rights" in str(call.error)
        self._done["writes refused by a lock"] += is_refused
        if is_accepted and chat in self._ever_shown:
            self._ever_shown[chat].append(text_of(call.result))
        if chat in self.turns and (is_accepted or is_refused):
            for button in buttons_of(call.parameters):
                tap = read_tap(button.get("callback_data", ""))
                if tap and tap.action is Action.HERE:
                    self._boards.setdefault(chat, {})[tap.turn] = is_accepted
