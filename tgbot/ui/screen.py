"""`Screen`, a rendered message with its buttons, and the helpers that build one.

A second tap on the same spot lands on whichever button has replaced the first, and must change
nothing. So buttons that commit (✅ and ▶️) go only at the start of the bottom row, with `last_row`,
and no button that leads to them goes in the first half of a bottom row. Other choices go above the
bottom row, and a button that leads to them goes in the bottom row, or above them all.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import accumulate, takewhile
from math import ceil
from typing import Any
from urllib.parse import quote

from tgbot.ui.language import Language, plain
from tgbot.ui.payloads import Owner, Switch
from tgbot.ui.pictures.picture import Picture
from tgbot.ui.taps import Action, ButtonAction, Tap, action_named, is_game_id, read_tap

Article = dict[str, Any]
"""An inline query result, as a Bot API object."""


CHOSEN = "🔘"


Button = dict[str, str]
"""An inline keyboard button, as a Bot API object."""


MAX_TEXT = 4096

MAX_CAPTION = 1024

MAX_PANEL = 1024
"""Telegram has refused longer edits of an ephemeral message."""

ROW_LENGTH = 48
"""About how many characters of labels fit in a row of buttons, on a phone 360 pixels wide."""

SEVERAL_GAMES = "-"
CONFIRM_CARD = "confirm"
"""The live name of whichever confirm card is open in a private chat."""


Keyboard = list[list[Button]]


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    keyboard: Keyboard
    picture: Picture | None = None
    brief: str = ""
    """A short text for when the outbox merges this move with a later one. Empty: never merge."""
    badge: str = ""
    """Added to the button labels when a merged message holds the buttons of several games."""
    live: str = ""
    """If set, this is a live message: a later screen removes its buttons by retiring this name."""
    retires: str = ""
    """The chat's other live messages of this name lose their buttons."""
    must_be_seen: bool = False
    """If this is an edit and newer messages have buried its target, send it as a new message."""
    unhurried: bool = False
    """The edit may be delayed: a pop-up has confirmed the choice, and more choices may follow."""

    @property
    def taps(self) -> list[Tap]:
        data = (each.get("callback_data", "") for row in self.keyboard for each in row)
        return [*filter(None, map(read_tap, data))]

    @property
    def game(self) -> str:
        """The id of the game that the screen is about; `SEVERAL_GAMES` for a list; or empty."""
        if is_game_id(name := self.live or self.retires):
            return name
        games = {tap.game for tap in self.taps} - {""}
        return SEVERAL_GAMES if len(games) > 1 else next(iter(games), "")


class Style(StrEnum):
    """Telegram's colours for a button."""

    PRIMARY = auto()
    SUCCESS = auto()
    DANGER = auto()


def article(name: str, title: str, description: str, shown: Screen) -> Article:
    return {
        "type": "article",
        "id": name,
        "title": title,
        "description": description,
        "input_message_content": {"message_text": shown.text, "parse_mode": "HTML"},
        "reply_markup": {"inline_keyboard": shown.keyboard},
    }


def choice_button(label: str, tap: Tap, *, is_chosen: bool) -> Button:
    if not is_chosen:
        return button(label, tap)
    _icon, _, words = label.partition(" ")
    return button(f"{CHOSEN} {words}", tap, Style.PRIMARY)


def switch(t: Language, action: ButtonAction, *, is_on: bool) -> list[Button]:
    """An on/off switch as two buttons. With one that toggles, a second tap would undo the first."""
    return [
        choice_button(
            t(f"button.{action}_{word}"), Tap(action).carrying(Switch(on)), is_chosen=on == is_on
        )
        for word, on in (("on", True), ("off", False))
    ]


def button(label: str, tap: Tap, style: Style | None = None) -> Button:
    made = {"text": plain(label), "callback_data": tap.data()}
    return made | {"style": style.value} if style else made


def last_row(label: str, tap: Tap, style: Style, other: Button, *more: Button) -> list[Button]:
    """The bottom row of a screen that can commit something."""
    return [button(label, tap, style), other, *more]


def optional_button(label: str, action_name: str, game: str = "", detail: str = "") -> list[Button]:
    """A button that another feature handles, in a list that is empty if it is not installed."""
    action = action_named(action_name)
    return [button(label, Tap(action, game, detail=detail))] if action else []


def menu_row(t: Language, *pages: str) -> list[Button]:
    """Buttons that open pages, each named by its action."""
    return [each for page in pages for each in optional_button(t(f"menu.{page}"), page)]


def never_mind(t: Language, user_id: int, game_id: str = "") -> Button:
    return button(t("button.cancel"), Tap(Action.DISMISS, game_id).carrying(Owner(user_id)))


def link(label: str, url: str) -> Button:
    return {"text": plain(label), "url": url}


def share(label: str, url: str, text: str) -> Button:
    """A button that lets the user send the link and the text to any chat."""
    return link(
        label, f"https://t.me/share/url?url={quote(url, safe='')}&text={quote(text, safe='')}"
    )


def rows_of(width: int, buttons: Sequence[Button]) -> Keyboard:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def even_rows(widest: int, buttons: Sequence[Button]) -> Keyboard:
    """Split the buttons into as few rows as possible, of about equal length."""
    return rows_of(ceil(len(buttons) / ceil(len(buttons) / widest)), buttons) if buttons else []


def fitted_rows(buttons: Sequence[Button]) -> Keyboard:
    """Up to three buttons in a row, and fewer if a phone would cut their labels short."""
    longest = max((len(each["text"]) for each in buttons), default=1)
    return even_rows(max(min(ROW_LENGTH // longest, 3), 1), buttons)


def lines(*parts: str | None) -> str:
    return "\n".join([part for part in parts if part])


def screen(
    t: Language,
    *paragraphs: str | None,
    keyboard: Iterable[list[Button]] = (),
    picture: Picture | None = None,
    live: str = "",
    retires: str = "",
    must_be_seen: bool = False,
) -> Screen:
    text = t.directed("\n\n".join([paragraph for paragraph in paragraphs if paragraph]))
    if picture and length_of(text) > MAX_CAPTION:
        picture = None  # The text is too long for a caption, and matters more.
    # Telegram lays rows out left to right for everyone; Persian starts from the right.
    rows = [row[::-1] if t.right_to_left else row for row in keyboard if row]
    return Screen(text, rows, picture, live=live, retires=retires, must_be_seen=must_be_seen)


def with_first_line(t: Language, line: str, shown: Screen) -> Screen:
    return replace(shown, text=f"{t.directed(line)}\n{shown.text}")


def with_extras(t: Language, shown: Screen, notes: Sequence[str], rows: Keyboard) -> Screen:
    """Add what other features offer: paragraphs and rows of buttons, after the screen's own."""
    extra = screen(t, *notes, keyboard=rows)
    text = "\n\n".join(filter(None, [shown.text, extra.text]))
    return replace(shown, text=text, keyboard=[*shown.keyboard, *extra.keyboard])


def length_of(text: str) -> int:
    """The length as Telegram counts it: without markup, in UTF-16 units."""
    return len(plain(text).encode("utf-16-le")) // 2


def count_fitting(texts: Iterable[str], room: int) -> int:
    """How many of the first lines fit in that length, each with a line break and direction mark."""
    totals = accumulate(length_of(text) + 2 for text in texts)
    return len(list(takewhile(lambda total: total <= room, totals)))


def popup(t: Language, *parts: str) -> str:
    return plain(t.directed(lines(*parts)))


def confirm_card(t: Language, text: str, label: str, confirmed: Tap, user_id: int) -> Screen:
    row = last_row(label, confirmed, Style.DANGER, never_mind(t, user_id))
    return screen(t, text, keyboard=[row])
