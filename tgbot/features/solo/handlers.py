"""Choosing a computer's level, and beginning the game."""

from tgbot.chat.context import UpdateContext
from tgbot.features.solo.screens import computers
from tgbot.features.solo.service import begin_solo
from tgbot.ui.payloads import LevelChoice
from tgbot.ui.taps import Tap


async def choose(context: UpdateContext, _: Tap) -> None:
    context.send(computers(context.t))


async def begin(context: UpdateContext, tap: Tap) -> None:
    await begin_solo(context.work, context.user, LevelChoice.decode(tap.detail).level)
