"""The `tgbot` command and its subcommands."""

import argparse
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

COMMANDS = {
    "run": ("run", "serve Telegram, or without BOT_TOKEN the playground"),
    "export": ("export", "print every game's record, one JSON object a line"),
    "doctor": ("doctor.command", "check the set-up and say how to fix it"),
    "check": ("check", "list damaged data and broken references"),
    "backup": ("backup", "save all of the bot's data to a file"),
    "restore": ("backup", "load a backup into an empty Redis"),
}
"""Each subcommand's module in this package, and its help text."""
SWITCHES = {
    "export": {
        "--daily": "print the tries at the daily code instead",
        "--riddles": "print the riddles instead",
    },
    "check": {"--repair": "set damage aside, and rebuild what can be derived"},
    "restore": {
        "--replace": "first delete the data that this bot has now, after asking",
        "--yes": "do not ask",
    },
}


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    name = options.pop("command")
    # Imported only now, so that --help and --version answer at once.
    command = getattr(import_module(f"tgbot.cli.{COMMANDS[name][0]}"), name)
    from tgbot.cli.runner import run_command  # noqa: PLC0415

    return run_command(partial(command, **options))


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
        switches = subparser.add_mutually_exclusive_group() if name == "export" else subparser
        for switch, help_text in SWITCHES.get(name, {}).items():
            switches.add_argument(switch, action="store_true", help=help_text)
        if name == "doctor":
            help_text = "also try each kind of message in the chat with this numeric id"
            subparser.add_argument("--chat", type=int, metavar="ID", help=help_text)
    return parser
