"""Opening the database: the Redis at REDIS_URL, or else the embedded server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from tgbot.config.settings import Settings, SettingsError
from tgbot.store.database import Database
from tgbot.store.embedded.server import HOW_TO_INSTALL, embedded_redis, find_server


def has_redis(settings: Settings) -> bool:
    return bool(settings.redis_url or find_server())


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        url = settings.redis_url
        if not url:
            if not (program := find_server()):
                raise SettingsError(HOW_TO_INSTALL)
            try:
                url = await stack.enter_async_context(embedded_redis(program, settings.data_dir))
            except OSError as error:
                raise SettingsError(
                    f"DATA_DIR {settings.data_dir} cannot be used: {error.strerror}."
                ) from None
        try:
            database = Database.at(url, settings.namespace)
        except ValueError:
            raise SettingsError("REDIS_URL has an option that cannot be read.") from None
        stack.push_async_callback(database.close)
        yield database
