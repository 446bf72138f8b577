"""Keeping old messages true: taking off buttons that no longer apply, and rewriting cards."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from telegram.error import RetryAfter, TelegramError

from tgbot.runtime.bot_api import may_pass, seconds_asked
from tgbot.runtime.courier import Courier
from tgbot.runtime.desk import Desk
from tgbot.runtime.line import Ticket
from tgbot.runtime.pacing import Pacing
from tgbot.runtime.refusals import Meaning, meaning_of
from tgbot.runtime.retries import patiently
from tgbot.store.queues import Letter
from tgbot.store.sent import MOST_LIVE, Sent

T = TypeVar("T")
TRIES = 3
PATIENCE_SECONDS = 5
MAX_KNOWN = 10_000

log = logging.getLogger(__name__)


class LiveMessages:
    """Carries out a letter's `live`, `retires` and `rewrites`.

    Its edits are best effort: a stale button is refused anyway, so they never hold a chat up long.
    """

    def __init__(self, desk: Desk, courier: Courier, pacing: Pacing) -> None:
        self._sent = Sent(desk.database)
        self._courier = courier
        self._pacing = pacing
        # Each chat's last live message, which spares every step of a wizard a write.
        self._known: OrderedDict[int, tuple[int, str]] = OrderedDict()
        # By chat and message. A letter without text only takes the buttons off.
        self._due: OrderedDict[int, dict[int, Letter]] = OrderedDict()

    async def owe(self, letter: Letter, message_id: int) -> None:
        """A group refused this edit. It falls due once the group takes something again."""
        self._due.get(letter.chat, {}).pop(message_id, None)
        await patiently(partial(self._sent.owe, letter, message_id))

    async def follow_up(self, letter: Letter, message_id: int, *, is_new: bool) -> bool:
        """Call it once the letter is delivered. True if it must now be sent anew, to be seen."""
        chat = letter.chat
        await self._note_written(chat, message_id)
        is_news = letter.live and self._known.get(chat) != (message_id, letter.live)
        if not (is_news or letter.retires or letter.must_be_seen or (is_new and chat > 0)):
            return False
        note = partial(self._sent.note, is_new=is_new, live=letter.live, retires=letter.retires)
        newest, retired = await patiently(partial(note, chat, message_id))
        _keep(self._known, chat, (message_id, letter.live))
        if retired:
            _add(self._due, chat, dict.fromkeys(retired, Letter(chat, "")))
        # Or the chat would end with something untrue, or with a card that has lost its buttons.
        return message_id < newest and (letter.must_be_seen or newest in retired)

    async def catch_up(self, chat: int, ticket: Ticket, must_yield: Callable[[], bool]) -> None:
        """A chat's limit goes to its letters first, so what is left waits for the next call."""
        while self._due.get(chat):
            if not must_yield():
                await self._pacing.wait_for_chat(chat)
            if must_yield():
                return
            if due := self._due.get(chat):
                message_id = next(iter(due))
                await self._edit(due.pop(message_id), message_id, ticket)
        self._due.pop(chat, None)

    async def rewrite(self, letter: Letter, ticket: Ticket) -> list[int]:
        """Returns the ids of the messages that it was for."""
        self._known.pop(letter.chat, None)
        note = partial(self._sent.note, letter.chat)
        retired = (await patiently(partial(note, 0, retires=letter.retires))).retired
        for each in retired:
            if letter.live:
                await patiently(partial(note, each, live=letter.live))
            await self._edit(letter, each, ticket)
        return retired

    async def _edit(self, letter: Letter, message_id: int, ticket: Ticket) -> None:
        for _ in range(TRIES):
            await self._pacing.wait_for_turn(letter.chat, is_edit=True, ticket=ticket)
            try:
                if letter.text:
                    await self._courier.edit(letter, message_id, PATIENCE_SECONDS)
                else:
                    await self._courier.remove_buttons(letter.chat, message_id, PATIENCE_SECONDS)
            except RetryAfter as error:
                self._pacing.hold_back(letter.chat, seconds_asked(error))
            except TelegramError as error:
                log.debug("An old message in chat %s stays as it is: %s", letter.chat, error)
                if letter.chat < 0 and meaning_of(error, letter.chat) is Meaning.CHAT_IS_SHUT:
                    self._pacing.not_written(letter.chat)
                    await self.owe(letter, message_id)
                elif letter.chat < 0 and not may_pass(error):
                    await patiently(partial(self._sent.settle, letter.chat, message_id))
                if not may_pass(error):
                    return
            else:
                self._pacing.written(letter.chat)
                await self._note_written(letter.chat, message_id)
                return

    async def _note_written(self, chat: int, message_id: int) -> None:
        if chat < 0 and (owed := await patiently(partial(self._sent.settle, chat, message_id))):
            _add(self._due, chat, owed)
        self._due.get(chat, {}).pop(message_id, None)


def _add(edits: OrderedDict[int, dict[int, Letter]], chat: int, more: dict[int, Letter]) -> None:
    _keep(edits, chat, dict([*(edits.get(chat, {}) | more).items()][-MOST_LIVE:]))


def _keep(latest: OrderedDict[int, T], chat: int, value: T) -> None:
    latest.pop(chat, None)
    latest[chat] = value
    if len(latest) > MAX_KNOWN:
        latest.popitem(last=False)
