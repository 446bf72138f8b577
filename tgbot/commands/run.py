"""`tgbot run`: serve Telegram, or without a token the playground."""

import asyncio
import gc
import signal
import sys

from tgbot.commands.connection import open_database
from tgbot.commands.playground import playground
from tgbot.runtime.bot_api import BotApi
from tgbot.runtime.desk import Desk
from tgbot.runtime.service import Service
from tgbot.settings import Settings


async def run(settings: Settings) -> int:
    _tune_interpreter()
    stop = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
    if settings.bot_token:
        async with open_database(settings) as database:
            await Service(Desk(settings, database, BotApi(settings))).run(stop)
    else:
        async with playground(settings) as (address, service, _):
            print(f"No BOT_TOKEN is set, so this is the playground: {address}", flush=True)
            await service.run(stop)
    return 0


def _tune_interpreter() -> None:
    """Keep pauses out of taps: from sweeping long-lived objects, and from busy helper threads."""
    gc.freeze()
    gc.set_threshold(10_000)
    sys.setswitchinterval(0.0002)
