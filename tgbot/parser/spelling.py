"""Normalises the many ways in which people type the same characters."""

import re
import unicodedata

_SAME = {
    **dict.fromkeys("يىئ", "ی"),
    "ك": "ک",
    **dict.fromkeys("ةۀ", "ه"),
    **dict.fromkeys("أإآ", "ا"),
    "ؤ": "و",
    **dict.fromkeys("−–—", "-"),
    "’": "'",
    "\u200c": " ",
    "ـ": "",
}


def normalise(text: str) -> str:
    """Latin digits, Persian letters, lower case and single spaces; no diacritics or emoji."""
    text = unicodedata.normalize("NFKC", text.replace("🔟", "10")).casefold()
    return re.sub(r"\s+", " ", "".join(map(_plain, text))).strip()


def _plain(char: str) -> str:
    if char in _SAME:
        return _SAME[char]
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.digit(char))
    if category in ("Cf", "Mn", "Me"):
        return ""
    return " " if category == "So" else char
