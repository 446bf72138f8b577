"""Running a subcommand: its settings, logging, event loop, and one line for each known failure."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable

import uvloop
from redis.exceptions import RedisError

from tgbot.config.settings import Settings, SettingsError, load_settings
from tgbot.runtime.logs import describe, log_loop_error, redact, set_up_logging
from tgbot.store.backup.file import BackupError
from tgbot.store.database import UnreadableData
from tgbot.store.embedded.server import EmbeddedRedisError

FAILED, BAD_SETTING, INTERRUPTED = 1, 2, 130


def run_command(command: Callable[[Settings], Awaitable[int]]) -> int:
    """Returns the exit status."""
    settings = Settings()

    async def start() -> int:
        asyncio.get_running_loop().set_exception_handler(log_loop_error)
        return await command(settings)

    try:
        settings = load_settings(os.environ)
        set_up_logging(settings)
        return uvloop.run(start())
    except SettingsError as error:
        message, status = str(error), BAD_SETTING
    except BrokenPipeError:  # As in `tgbot export | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (UnreadableData, BackupError, EmbeddedRedisError, OSError) as error:
        message, status = str(error), FAILED
    except RedisError as error:
        message, status = f"Redis failed ({describe(error)}). Try `tgbot doctor`.", FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:  # Logged, since the log formatter keeps secrets out of the traceback.
        logging.getLogger("tgbot").exception("Stopped by an unexpected error")
        return FAILED
    print(f"tgbot: {redact(message, settings.secrets)}", file=sys.stderr)
    return status
