"""`tgbot` as a process of its own."""

import multiprocessing
import os
import signal
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory

from tgbot.cli import main
from tgbot.config.settings import Settings

CHECKOUT = Path(__file__).parents[2]
TGBOT = (sys.executable, "-m", "tgbot")

# Importing the bot takes a second, so processes are forked from one that has done it.
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, "tgbot.cli.run", "tgbot.cli.doctor.command"])


def environment(**settings):
    """This environment, with none of the bot's settings but those given."""
    ours = {field.name.upper() for field in fields(Settings)}
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    given = {name: str(value) for name, value in settings.items()}
    return inherited | {"PYTHONPATH": str(CHECKOUT)} | given


class Forked:
    """`tgbot` with these arguments. It has the parts of `subprocess.Popen` that tests use."""

    def __init__(self, arguments, env, cwd, stdin, stdout, stderr):
        self._process = _forks.Process(
            target=_run, args=(list(map(str, arguments)), env, cwd, stdin, stdout, stderr)
        )
        self._process.start()
        self.pid = self._process.pid

    def send_signal(self, number):
        if self._process.is_alive():
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise TimeoutError
        return self._process.exitcode


def _run(arguments, env, cwd, stdin, stdout, stderr):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.stdin = Path(stdin).open()  # noqa: SIM115
    for descriptor, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    sys.exit(main(arguments))


def run_to_end(arguments, env, cwd, typed=""):
    with TemporaryDirectory() as folder:
        stdin, *outputs = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_text(typed)
        process = Forked(arguments, env, cwd, stdin, *outputs)
        try:
            status = process.wait(60)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, status, *map(Path.read_text, outputs))


class BotProcess:
    """`tgbot run`; or, given a command, that program started afresh."""

    def __init__(self, folder, command=None, **settings):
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
        env, cwd = self.environment, self.folder
        with self.log_file.open("a") as log:
            if self.command:
                self.process = subprocess.Popen(
                    self.command, env=env, cwd=cwd, stdout=log, stderr=log
                )
            else:
                self.process = Forked(["run"], env, cwd, os.devnull, log.name, log.name)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def terminate(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(10)
