"""The playground: the real bot, polling a Bot API emulator that is driven from a web page."""

import asyncio
import fcntl
import ipaddress
import logging
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web
from msgspec import Struct

from tgbot.cli.connection import has_redis, open_database
from tgbot.config.settings import PLAYGROUND, Settings, SettingsError
from tgbot.playground.emulator import Emulator
from tgbot.playground.page import PLAYERS, Page, populate, same_origin_only
from tgbot.playground.state import State
from tgbot.playground.world import World
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import BotApi
from tgbot.runtime.clock import Clock
from tgbot.runtime.service import Service, listening
from tgbot.store.database import Database
from tgbot.store.embedded.data_folder import DataFolder
from tgbot.store.embedded.shared_folder import try_lock
from tgbot.ui.pictures.lettering import FONTS

SAVE_EVERY_SECONDS = 0.2

log = logging.getLogger(__name__)


class Playground(NamedTuple):
    address: str
    service: Service
    emulator: Emulator


class Saved(Struct):
    """What Telegram itself would remember while the bot restarts."""

    chats: State
    skipped_seconds: float


@asynccontextmanager
async def playground(settings: Settings, clock: Clock | None = None) -> AsyncIterator[Playground]:
    """Serve the page and the emulator. The caller runs the bot."""
    _check_loopback(settings.host)
    clock = clock or Clock()
    keeps_games = has_redis(settings)
    file = settings.data_dir / "playground.msgpack"
    async with AsyncExitStack() as stack:
        if keeps_games:
            database = await stack.enter_async_context(open_database(settings))
            stack.enter_context(_alone_in(settings.data_dir))
            saved = _load(file)
        else:
            log.warning(
                "No Redis was found, so games are not kept. Install redis-server to keep them."
            )
            database, saved = Database.in_memory(PLAYGROUND), None
        clock.skipped += saved.skipped_seconds if saved else 0
        world = World(f"1000:{secrets.token_urlsafe()}", clock.now, saved.chats if saved else None)
        populate(world)
        if keeps_games:
            await stack.enter_async_context(_saving(file, world, clock))

        async def jump(seconds: int) -> None:
            clock.jump(seconds)
            world.updates.end_long_poll()

        emulator = Emulator(world, flood_control=settings.flood_control)
        site = web.Application(middlewares=[same_origin_only])
        site.add_routes(
            [*emulator.routes(), *Page(world, jump, FONTS, keeps_games=keeps_games).routes()]
        )
        port = await stack.enter_async_context(listening(site, settings.host, settings.listen_port))
        address = f"http://{f'[{settings.host}]' if ':' in settings.host else settings.host}:{port}"

        as_bot = replace(
            settings,
            bot_token=world.token,
            bot_api_url=address,
            proxy_url="",
            webhook_url="",
            port=None,
            owner_ids=(next(iter(PLAYERS)),),
        )
        yield Playground(
            address, Service(AppContext(as_bot, database, BotApi(as_bot), clock)), emulator
        )


def _check_loopback(host: str) -> None:
    with suppress(ValueError):
        if host == "localhost" or ipaddress.ip_address(host).is_loopback:
            return
    raise SettingsError("HOST must be a loopback address for the playground. Is BOT_TOKEN missing?")


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Lock the folder: two playgrounds would split one queue of messages between their pages."""
    with DataFolder(folder).open("playground.lock") as lock:
        if not try_lock(lock, fcntl.LOCK_EX):
            raise SettingsError("A playground is already running on this DATA_DIR.")
        yield


def _load(file: Path) -> Saved | None:
    try:
        return msgspec.msgpack.decode(file.read_bytes(), type=Saved)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError:
        raise SettingsError(
            f"{file} in DATA_DIR cannot be read. Delete it to start the playground's chats afresh."
        ) from None


@asynccontextmanager
async def _saving(file: Path, world: World, clock: Clock) -> AsyncIterator[None]:
    changed = asyncio.Event()
    world.listeners.append(lambda _: changed.set())

    def save() -> None:
        draft = file.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        with DataFolder(file.parent).open(draft.name) as new:
            new.write(msgspec.msgpack.encode(Saved(world.state, clock.skipped)))
        draft.replace(file)

    async def keep_saving() -> None:
        while await changed.wait():
            changed.clear()
            save()
            await asyncio.sleep(SAVE_EVERY_SECONDS)

    saving = asyncio.create_task(keep_saving())
    try:
        yield
    finally:
        saving.cancel()
        save()
