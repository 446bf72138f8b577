"""Reading messages as a player does."""

import re

INVISIBLE = re.compile("[\u200e\u200f\u2060\u2068\u2069]")
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def fa(*numbers):
    return "، ".join(map(str, numbers)).translate(PERSIAN_DIGITS)


def text_of(message):
    return INVISIBLE.sub("", message.get("text") or message.get("caption") or "")


def buttons_of(message):
    return [b for row in message.get("reply_markup", {}).get("inline_keyboard", []) for b in row]


def labels_of(message):
    return [INVISIBLE.sub("", button["text"]) for button in buttons_of(message)]


def find_button(message, label):
    """The button with exactly this label, or else the first whose label holds it."""
    labelled = list(zip(labels_of(message), buttons_of(message), strict=True))
    exact = [button for text, button in labelled if text == label]
    return next(iter(exact + [button for text, button in labelled if label in text]), None)


def bot_messages(chat):
    return [message for message in chat.messages.values() if message["from"]["is_bot"]]


def seen_by(chat, user_id):
    """The bot's messages as one member sees them, their own ephemeral ones included."""
    own = [(e.after, e.message) for e in chat.ephemeral if e.member == user_id]
    placed = sorted([*chat.messages.items(), *own], key=lambda pair: pair[0])
    return [message for _, message in placed if message["from"]["is_bot"]]


def last_text(chat):
    return text_of(bot_messages(chat)[-1])


def all_text(chat):
    return "\n\n".join(map(text_of, bot_messages(chat)))


def live_labels(chat):
    """Every button that the chat still shows."""
    return [label for message in bot_messages(chat) for label in labels_of(message)]


def shows(chat, icon):
    return any(label.startswith(icon) for label in live_labels(chat))


def linked_in(message):
    """The parts of its text that Telegram has made tappable by itself."""
    text = (message.get("text") or message.get("caption") or "").encode("utf-16-le")
    return [
        text[2 * each["offset"] :][: 2 * each["length"]].decode("utf-16-le")
        for each in message.get("entities") or message.get("caption_entities") or ()
        if each["type"] in ("url", "mention", "bot_command", "hashtag", "cashtag", "phone_number")
    ]
