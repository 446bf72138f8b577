"""`tgbot` as a process of its own."""

import os
import signal
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

from tgbot.settings import Settings

CHECKOUT = Path(__file__).parents[2]
TGBOT = (sys.executable, "-m", "tgbot")


def environment(**settings):
    """This environment, with none of the bot's settings but those given."""
    ours = {field.name.upper() for field in fields(Settings)}
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    given = {name: str(value) for name, value in settings.items()}
    return inherited | {"PYTHONPATH": str(CHECKOUT)} | given


class BotProcess:
    def __init__(self, folder, command=(*TGBOT, "run"), **settings):
        self.folder, self.command = Path(folder), command
        self.environment = environment(**{"DATA_DIR": self.folder / "data"} | settings)
        self.log_file = self.folder / f"bot-{id(self)}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.terminate()
        finally:
            self.kill()

    @property
    def log(self):
        return self.log_file.read_text()

    def start(self):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def terminate(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(10)
