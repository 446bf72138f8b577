"""Validates a message's HTML, length and keyboard, as Telegram does."""

import html
import re
from typing import Any

from tgbot.playground.errors import bad_request

Json = dict[str, Any]

MAX_TEXT, MAX_CAPTION, MAX_ENTITIES = 4096, 1024, 100
MAX_BUTTONS_IN_ROW, MAX_BUTTONS, MAX_CALLBACK_BYTES = 8, 100, 64

_STYLES = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline",
    "s": "strikethrough", "code": "code", "pre": "pre", "blockquote": "blockquote",
    "tg-spoiler": "spoiler", "a": "text_link",
}  # fmt: skip
IN_THIS_CHAT = "switch_inline_query_current_chat"
_BUTTON_KINDS = {"url", "callback_data", "switch_inline_query", IN_THIS_CHAT}
_TAG = re.compile(r'<(/?)([a-z-]+)(?: href="([^"<>]*)")?>')
_UNESCAPED = re.compile(r"[<>]|&(?!(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);)")
_STRIPPED = re.compile("[\u202a-\u202e]")
_LINKS = {
    "url": re.compile(r"(?:tg|ton|tonsite)://[\w-]\S*|[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}(?:/\S*)?"),
    "mention": re.compile(r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)"),
    "bot_command": re.compile(
        r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])"
    ),
    "hashtag": re.compile(r"(?<!\w)#\d*[^\W\d]\w*"),
    "cashtag": re.compile(r"(?<!\w)\$[A-Z]{1,8}(?!\w)"),
    "phone_number": re.compile(r"\+?[0-9](?:[ ()-]*[0-9]){6,}"),
}
"""What Telegram turns into links in plain text. Unlike Telegram, any top-level domain counts."""
_START_LINK = re.compile(r"https://t\.me/\w+\?start(?:group)?=(.*)")
_START_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{1,64}")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def read_text(source: str, parse_mode: str | None, limit: int) -> tuple[str, list[Json]]:
    """The text as users see it, and its entities."""
    source = _STRIPPED.sub("", source)
    if parse_mode not in (None, "HTML"):
        raise bad_request("unsupported parse_mode")
    text, entities = _parse_html(source) if parse_mode else (source, [])
    if utf16_length(text) > limit:
        raise bad_request(
            "message is too long" if limit == MAX_TEXT else "message caption is too long"
        )
    if len(entities) > MAX_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    return text, entities + links_in(text)


def links_in(text: str) -> list[Json]:
    """The entities that Telegram adds by itself."""
    return [
        {
            "type": kind,
            "offset": utf16_length(text[: found.start()]),
            "length": utf16_length(found[0]),
        }
        for kind, pattern in _LINKS.items()
        for found in pattern.finditer(text)
    ]


def _parse_html(source: str) -> tuple[str, list[Json]]:
    text, length = "", 0
    entities: list[Json] = []
    open_tags: list[tuple[str, Json]] = []
    pieces = _TAG.split(source)
    for at in range(0, len(pieces), 4):
        if _UNESCAPED.search(pieces[at]):
            raise bad_request("can't parse entities: unescaped <, > or &")
        piece = html.unescape(pieces[at])
        text, length = text + piece, length + utf16_length(piece)
        if at + 1 == len(pieces):
            break
        closes, tag, href = pieces[at + 1 : at + 4]
        if tag not in _STYLES:
            raise bad_request(f'can\'t parse entities: Unsupported start tag "{tag}"')
        if not closes:
            entities.append({"type": _STYLES[tag], "offset": length} | _link(href))
            open_tags.append((tag, entities[-1]))
        elif open_tags and open_tags[-1][0] == tag:
            _, entity = open_tags.pop()
            entity["length"] = length - entity["offset"]
        else:
            raise bad_request(f'can\'t parse entities: Unexpected end tag "{tag}"')
    if open_tags:
        raise bad_request("can't parse entities: Can't find end tag")
    return text, [entity for entity in entities if entity["length"]]


def _link(href: str | None) -> Json:
    if href and (mention := re.fullmatch(r"tg://user\?id=(\d+)", href)):
        return {
            "type": "text_mention",
            "user": {"id": int(mention[1]), "is_bot": False, "first_name": "…"},
        }
    return {"url": html.unescape(href)} if href else {}


def check_keyboard(markup: Json) -> None:
    rows = markup.get("inline_keyboard")
    if not isinstance(rows, list):
        raise bad_request("can't parse reply keyboard markup JSON object")
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_BUTTONS_IN_ROW for row in rows):
        raise bad_request("reply markup is too long")
    for button in (button for row in rows for button in row):
        if not button.get("text") or len(button.keys() & _BUTTON_KINDS) != 1:
            raise bad_request("can't parse inline keyboard button")
        if button.get("style") not in (None, "primary", "success", "danger"):
            raise bad_request("can't parse inline keyboard button")
        if "url" in button:
            check_url(button["url"])
        elif not 1 <= len(button.get("callback_data", "-").encode()) <= MAX_CALLBACK_BYTES:
            raise bad_request("BUTTON_DATA_INVALID")


def check_url(url: str) -> None:
    start = _START_LINK.fullmatch(url)
    if not url.startswith(("https://", "http://", "tg://")) or (
        start and not _START_PAYLOAD.fullmatch(start[1])
    ):
        raise bad_request("BUTTON_URL_INVALID")


def text_of(call: Json) -> Json:
    text, entities = read_text(str(call.get("text", "")), call.get("parse_mode"), MAX_TEXT)
    if not text.strip():
        raise bad_request("message text is empty")
    return {"text": text, "entities": entities}


def keyboard_of(call: Json) -> Json:
    if markup := call.get("reply_markup"):
        check_keyboard(markup)
        return {"reply_markup": markup}
    return {}
