"""A message as the bot wants it to look."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tgbot.screens.language import Language, plain
from tgbot.screens.pictures.picture import Picture
from tgbot.screens.taps import Tap

Button = dict[str, str]
"""In the Bot API's own shape, since that is where it goes next."""
Keyboard = list[list[Button]]

MAX_TEXT = 4096
MAX_CAPTION = 1024


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    keyboard: Keyboard
    picture: Picture | None = None
    brief: str = ""
    """What is kept of the text if a later move shares its message. Without one, none will."""
    badge: str = ""
    """Tells this game's buttons from another's in a shared message."""


def button(label: str, tap: Tap) -> Button:
    return {"text": plain(label), "callback_data": tap.data()}


def link(label: str, url: str) -> Button:
    return {"text": plain(label), "url": url}


def rows_of(width: int, buttons: Sequence[Button]) -> Keyboard:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def lines(*parts: str | None) -> str:
    return "\n".join([part for part in parts if part])


def screen(
    t: Language,
    *paragraphs: str | None,
    keyboard: Iterable[list[Button]] = (),
    picture: Picture | None = None,
) -> Screen:
    text = t.directed("\n\n".join([paragraph for paragraph in paragraphs if paragraph]))
    if picture and length_of(text) > MAX_CAPTION:
        picture = None  # The words matter more.
    # Telegram lays rows out left to right for everyone; Persian starts from the right.
    return Screen(text, [row[::-1] if t.right_to_left else row for row in keyboard if row], picture)


def length_of(text: str) -> int:
    """As Telegram counts it: without markup, in UTF-16 units."""
    return len(plain(text).encode("utf-16-le")) // 2


def popup(t: Language, *parts: str) -> str:
    return plain(t.directed(lines(*parts)))
