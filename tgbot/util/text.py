"""Normalising text, so that strings which look alike compare equal."""

import unicodedata


def bare(text: str) -> str:
    """The text without case, accents, spaces or invisible controls, and with Latin digits."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    visible = (c for c in letters if unicodedata.category(c) not in ("Cc", "Cf", "Mn", "Zs"))
    return "".join(str(unicodedata.decimal(c, c)) for c in visible)
