"""Texts from the catalogues, and the digits, names and direction of each language."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from gettext import c2py
from pathlib import Path

from babel.messages.pofile import read_po

from tgbot.util.languages import LANGUAGES

LOCALES = Path(__file__).parents[2] / "locales"
DEFAULT_LANGUAGE = "fa"
MAX_NAME_LENGTH = 32

RIGHT_TO_LEFT_MARK, LEFT_TO_RIGHT_MARK = "\u200f", "\u200e"
ISOLATE, END_ISOLATE = "\u2068", "\u2069"

_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_WORD_JOINER = "\u2060"
_LINK_SIGN = re.compile(r"[@#$/.](?=[^\s.])|\d(?=(?:[ ()-]*\d){6})")
"""Characters that can make Telegram link a mention, hashtag, command, address or phone number."""
_TAG = re.compile(r"<[^>]*>")
_FIRST_LETTER = re.compile(rf"(?:<[^>]*>|[^\w<{ISOLATE}]|[\d_])*+(.?)")


class Language:
    """One language's catalogue. Call it with a key to get that text as HTML, with local digits."""

    def __init__(self, code: str) -> None:
        with (LOCALES / code / "LC_MESSAGES" / "messages.po").open("rb") as file:
            catalogue = read_po(file, locale=code)
        assert catalogue.locale is not None
        self.code = code
        self.right_to_left = catalogue.locale.text_direction == "rtl"
        self._digits = _PERSIAN_DIGITS if code == "fa" else {}
        self._plural_form = c2py(catalogue.plural_expr)
        self._forms = {
            _forms(message.id)[0]: _forms(message.string or "")
            for message in catalogue
            if message.id
        }

    def __call__(self, key: str, **values: str | int) -> str:
        forms = self._forms[key]
        if not values:
            return forms[0]
        text = forms[self._plural_form(int(values["count"])) if len(forms) > 1 else 0]
        return text.format_map(
            {name: self.digits(v) if isinstance(v, int) else v for name, v in values.items()}
        )

    def starting_with(self, *prefixes: str) -> list[tuple[str, str]]:
        return [(key, forms[0]) for key, forms in self._forms.items() if key.startswith(prefixes)]

    @lru_cache(maxsize=4096)  # noqa: B019  A language lives as long as the process.
    def digits(self, number: int | str) -> str:
        return str(number).translate(self._digits)

    def cards(self, cards: Iterable[int]) -> str:
        # Commas, not dots: a dot between Persian digits reads as a zero.
        return self.digits(self.listing(map(str, cards)))

    def listing(self, items: Iterable[str]) -> str:
        return self("separator").join(items)

    def directed(self, text: str) -> str:
        """Add a direction mark to each line that would take a name's direction, or have none."""
        return "\n".join([_directed_line(line, self.right_to_left) for line in text.split("\n")])


@cache
def language(code: str) -> Language:
    return Language(code if code in LANGUAGES else DEFAULT_LANGUAGE)


def _forms(text: str | Iterable[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


@lru_cache(maxsize=4096)
def _directed_line(line: str, right_to_left: bool) -> str:
    found = _FIRST_LETTER.match(line)
    direction = unicodedata.bidirectional(found[1]) if found and found[1] else ""
    if not line or direction in (("R", "AL") if right_to_left else ("L", "")):
        return line
    return (RIGHT_TO_LEFT_MARK if right_to_left else LEFT_TO_RIGHT_MARK) + line


def on_one_line(text: str) -> str:
    """Typed text without line breaks or control characters, direction controls included."""
    text = " ".join(_DIRECTION_CONTROLS.sub("", text).split())
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))


def tidy_name(name: str) -> str:
    """A name on one line, cut to length."""
    name = on_one_line(name)
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"


@lru_cache(maxsize=2048)
def quoted(name: str) -> str:
    """Escape user-supplied text, such as a name, for use inside a message.

    Telegram turns some plain text into links by itself. An invisible character prevents that.
    """
    unlinked = _LINK_SIGN.sub(rf"\g<0>{_WORD_JOINER}", tidy_name(name))
    return isolated(tidy_name(unlinked) or "…")


def isolated(text: str) -> str:
    """Escape the text, and make it keep its own writing direction inside a line."""
    return ISOLATE + html.escape(text, quote=False) + END_ISOLATE


def plain(text: str) -> str:
    """Strip the HTML from a text, for buttons, pop-ups and pictures."""
    return html.unescape(_TAG.sub("", text)) if "<" in text or "&" in text else text
