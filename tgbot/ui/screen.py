"""A message as the bot wants it to look.

A second touch lands on whatever took the first button's place, and must change nothing. So ✅ and
▶️ stand only at the start of the bottom row, by `last_row`, and no button that leads to them stands
in that row's first half. Other choices stand above the bottom row, and the button that leads to
them in that row, or above them all.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import ceil
from typing import Any
from urllib.parse import quote

from tgbot.ui.language import Language, plain
from tgbot.ui.payloads import Owner, Switch
from tgbot.ui.pictures.picture import Picture
from tgbot.ui.taps import Action, ButtonAction, Tap, action_named, is_game_id, read_tap

Article = dict[str, Any]
"""In the Bot API's own shape."""


CHOSEN = "🔘"


Button = dict[str, str]
"""In the Bot API's own shape, since that is where it goes next."""


MAX_TEXT = 4096

MAX_CAPTION = 1024

SEVERAL_GAMES = "-"

Keyboard = list[list[Button]]


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    keyboard: Keyboard
    picture: Picture | None = None
    brief: str = ""
    """What is kept of the text if a later move shares its message. Without one, none will."""
    badge: str = ""
    """Tells this game's buttons from another's in a shared message."""
    live: str = ""
    """If its buttons hold only for now: the name by which a later message takes them away."""
    retires: str = ""
    """The chat's other messages of this name lose their buttons."""
    must_be_seen: bool = False
    """It outdates what was said before, so as an edit it may not end up above newer messages."""
    unhurried: bool = False
    """It shows choices that a pop-up has confirmed already, and more may follow at once."""

    @property
    def taps(self) -> list[Tap]:
        data = (each.get("callback_data", "") for row in self.keyboard for each in row)
        return [*filter(None, map(read_tap, data))]

    @property
    def game(self) -> str:
        """The id of the game that it is about; `SEVERAL_GAMES` for a list; or else nothing."""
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
    """Two buttons, not one that flips: a second touch must not undo the first."""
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
    """It lets its tapper send the link and the text to any chat."""
    return link(
        label, f"https://t.me/share/url?url={quote(url, safe='')}&text={quote(text, safe='')}"
    )


def rows_of(width: int, buttons: Sequence[Button]) -> Keyboard:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def even_rows(widest: int, buttons: Sequence[Button]) -> Keyboard:
    """As few rows as fit, of about one length."""
    return rows_of(ceil(len(buttons) / ceil(len(buttons) / widest)), buttons)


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
        picture = None  # The words matter more.
    # Telegram lays rows out left to right for everyone; Persian starts from the right.
    rows = [row[::-1] if t.right_to_left else row for row in keyboard if row]
    return Screen(text, rows, picture, live=live, retires=retires, must_be_seen=must_be_seen)


def led_by(t: Language, line: str, shown: Screen) -> Screen:
    return replace(shown, text=f"{t.directed(line)}\n\n{shown.text}")


def length_of(text: str) -> int:
    """As Telegram counts it: without markup, in UTF-16 units."""
    return len(plain(text).encode("utf-16-le")) // 2


def popup(t: Language, *parts: str) -> str:
    return plain(t.directed(lines(*parts)))


def confirm_card(t: Language, text: str, label: str, confirmed: Tap, user_id: int) -> Screen:
    row = last_row(label, confirmed, Style.DANGER, never_mind(t, user_id))
    return screen(t, text, keyboard=[row])
