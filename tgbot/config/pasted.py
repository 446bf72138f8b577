"""Tidying a value that was pasted from a chat, or typed on a Persian keyboard."""

import ipaddress
import re
import unicodedata
from contextlib import suppress

_MARKS = "\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
"""Invisible characters that a right-to-left keyboard or editor inserts."""

_JOINERS = "\u200c\u200d"

_QUOTES = ('""', "''", "``", "“”", "”“", "‘’", "«»", "»«", "<>")

_AS_ASCII = str.maketrans("٫۔–—−", "..---", _JOINERS + "ـ")

_HOST = re.compile(r"(?!-)(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?", re.IGNORECASE)


class InvalidValue(Exception):
    """A bad value that has its own explanation. The message is shown after the setting's name."""


def without_marks(text: str) -> str:
    """Remove invisible marks from the text of a .env file.

    Zero-width joiners and non-joiners stay in values, where they can be part of a folder's name.
    """
    text = re.sub(f"[{_MARKS}]", "", text)
    return re.sub("(?m)^[^=\n]*=?", lambda name: re.sub(f"[{_JOINERS}]", "", name[0]), text)


def tidy(value: str) -> str:
    value = re.sub(f"[{_MARKS}]", "", value).strip().strip(_JOINERS).strip()
    return value[1:-1].strip() if value[:1] + value[-1:] in _QUOTES and len(value) > 1 else value


def readable(value: str) -> str:
    if re.search("[\x00-\x1f\ufffd\udc80-\udcff]", value):
        raise InvalidValue(
            "has a character that cannot be read. Retype it, and save the file as UTF-8"
        )
    return value


def in_latin(value: str) -> str:
    """Convert Persian and Arabic digits, and wide or look-alike punctuation, to ASCII."""
    text = unicodedata.normalize("NFKC", value).translate(_AS_ASCII)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def host_name(value: str) -> str:
    host = in_latin(value).removeprefix("[").removesuffix("]")
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    if not _HOST.fullmatch(host) or re.fullmatch(r"(?!0$)[\d.]+", host):
        raise ValueError
    return host
