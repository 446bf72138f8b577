"""A real Redis server on a free loopback port."""

import socket
import subprocess
import time

import redis

from tgbot.store.embedded.server import HOW_TO_INSTALL, find_server


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    def __init__(self, folder, *, durable=True, password=""):
        self.folder, self.durable, self.password = folder, durable, password
        self.port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = redis.Redis(port=self.port, host="127.0.0.1", password=password, retry=None)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.client.close()
        self.kill()

    def start(self):
        program = find_server()
        assert program, HOW_TO_INSTALL
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        options += ["--dir", str(self.folder), "--requirepass", self.password]
        if self.durable:
            options += ["--appendonly", "yes", "--appendfsync", "always"]
        self.process = subprocess.Popen([program, *options], stdout=subprocess.DEVNULL)
        while not self._answers():
            assert self.process.poll() is None, "Redis did not start"
            time.sleep(0.01)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False
