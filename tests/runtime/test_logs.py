import json
import logging

import pytest

from tgbot.config.settings import Settings
from tgbot.runtime.logs import Formatter

SECRETS = {
    "bot_token": "1:tok-en",
    "proxy_url": "socks5://me:p%40ss@proxy",
    "redis_url": "redis://:hunter2@db",
}


def formatted(message, error, log_format):
    try:
        raise error
    except Exception as caught:
        record = logging.LogRecord(
            "tgbot", logging.ERROR, "", 0, message, (), (type(caught), caught, caught.__traceback__)
        )
    return Formatter(Settings(**SECRETS, log_format=log_format)).format(record)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_secrets_are_kept_out_of_messages_and_tracebacks(log_format):
    leak = "/bot1:tok-en p@ss p%40ss hunter2"
    assert formatted(leak, OSError(leak), log_format).count("/bot1:*** *** *** ***") == 2


def test_a_traceback_names_an_error_without_the_values_in_it():
    entry = json.loads(formatted("failed", KeyError((3, 5, 9)), "json"))
    assert entry["level"] == "ERROR"
    assert entry["traceback"].endswith("KeyError")
    assert "3, 5, 9" not in entry["traceback"]


def test_text_cannot_forge_a_log_line():
    assert "one\\ntwo" in formatted("one\ntwo", OSError(), "text").splitlines()[0]
