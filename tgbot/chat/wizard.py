"""Wizards as `ConversationHandler`s in which every step is an entry point too.

Each button carries everything chosen so far, so a wizard survives a restart.
"""

import warnings
from collections.abc import Mapping
from enum import Enum
from typing import Any

from telegram.ext import ConversationHandler

from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Handler

END = ConversationHandler.END
MAX_OPEN_WIZARDS = 1000


class _Wizard(ConversationHandler[UpdateContext]):
    """Caps the stored states, which the library would keep for ever. No button depends on them."""

    async def handle_update(self, *arguments: Any, **named: Any) -> object:
        states = self._conversations
        while len(states) >= MAX_OPEN_WIZARDS:
            del states[next(iter(states))]
        return await super().handle_update(*arguments, **named)


def wizard(
    name: str,
    entry_points: list[Handler],
    states: Mapping[Enum, list[Handler]],
    exits: list[Handler],
) -> Handler:
    steps = list(dict.fromkeys(handler for handlers in states.values() for handler in handlers))
    with warnings.catch_warnings():
        # The library warns that state is not kept per message. The buttons keep it.
        warnings.filterwarnings("ignore", "If 'per_message=False'")
        return _Wizard(
            name=name,
            entry_points=entry_points + steps,
            states=dict(states.items()),
            fallbacks=exits + entry_points + steps,
        )
