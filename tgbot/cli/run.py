"""`tgbot run`: serve Telegram, or without a token the playground."""

import asyncio
import gc
import signal
import sys
from contextlib import AsyncExitStack

from tgbot.cli.connection import open_database
from tgbot.cli.playground import playground
from tgbot.config.settings import Settings
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import BotApi
from tgbot.runtime.service import Service, race


async def run(settings: Settings) -> int:
    _tune_interpreter()
    stop = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
    async with AsyncExitStack() as stack:
        services: list[Service] = []

        async def prepare() -> None:
            services.append(await _service(settings, stack))

        await race(stop.wait(), prepare())  # Starting Redis can take long, and must be stoppable.
        for service in services:
            await service.run(stop)
    return 0


async def _service(settings: Settings, stack: AsyncExitStack) -> Service:
    if settings.bot_token:
        database = await stack.enter_async_context(open_database(settings))
        return Service(AppContext(settings, database, BotApi(settings)))
    address, service, _ = await stack.enter_async_context(playground(settings))
    print(f"No BOT_TOKEN is set, so this is the playground: {address}", flush=True)
    return service


def _tune_interpreter() -> None:
    """Cut latency: collect garbage less often, and make busy threads give up the GIL sooner."""
    gc.freeze()
    gc.set_threshold(10_000)
    sys.setswitchinterval(0.0002)
