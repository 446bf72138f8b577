"""The `tgbot` command."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import uvloop
from redis.exceptions import RedisError

from tgbot.runtime.logs import describe, log_loop_error, redact, set_up_logging
from tgbot.settings import Settings, SettingsError, load_settings
from tgbot.store.backup import BackupError
from tgbot.store.database import UnreadableData
from tgbot.store.embedded import EmbeddedRedisError

FAILED, BAD_SETTING, INTERRUPTED = 1, 2, 130

COMMANDS = {
    "run": ("run", "serve Telegram, or without BOT_TOKEN the playground"),
    "export": ("export", "print every game's record, one JSON object a line"),
    "doctor": ("doctor", "check the set-up and say how to fix it"),
    "check": ("check", "list damaged data and broken references"),
    "backup": ("backup", "save all of the bot's data to a file"),
    "restore": ("backup", "load a backup into an empty Redis"),
}
"""Each one's module and summary. A module is imported only when its command is run."""
SWITCHES = {
    "export": {"--daily": "print the tries at the daily code instead"},
    "check": {"--repair": "set damage aside, and rebuild what can be derived"},
    "restore": {
        "--replace": "first delete the data that this bot has now, after asking",
        "--yes": "do not ask",
    },
}


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    name = options.pop("command")
    command = getattr(import_module(f"tgbot.commands.{COMMANDS[name][0]}"), name)
    settings = Settings()

    async def start() -> int:
        asyncio.get_running_loop().set_exception_handler(log_loop_error)
        return int(await command(settings, **options))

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
    except Exception:  # Through the log, which keeps secrets out of the traceback.
        logging.getLogger("tgbot").exception("Stopped by an unexpected error")
        return FAILED
    print(f"tgbot: {redact(message, settings.secrets)}", file=sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tgbot",
        description="Break the Code for Telegram.",
        epilog="Settings come from the environment or a .env file.",
    )
    parser.add_argument("--version", action="version", version=version("break-the-code"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, summary) in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name in ("backup", "restore"):
            subparser.add_argument("file", type=Path)
        for switch, help_text in SWITCHES.get(name, {}).items():
            subparser.add_argument(switch, action="store_true", help=help_text)
        if name == "doctor":
            help_text = "also try each kind of message in the chat with this numeric id"
            subparser.add_argument("--chat", type=int, metavar="ID", help=help_text)
    return parser
