"""Where buttons are on a phone, and what a second touch on the same spot would hit."""

from typing import NamedTuple


class Place(NamedTuple):
    row: int
    """From the bottom, since that is where a chat is anchored."""
    left: float
    right: float

    def overlaps(self, other):
        return self.row == other.row and self.left < other.right and other.left < self.right


def places(markup):
    for number, row in enumerate(reversed((markup or {}).get("inline_keyboard", []))):
        for at, button in enumerate(row):
            yield Place(number, at / len(row), (at + 1) / len(row)), button


def commits(button):
    return button["text"].startswith(("✅", "▶️"))


def traps(place, tapped, messages):
    """The committing buttons now under that place, unless it is the tapped one, still there."""
    return [
        button["text"]
        for message in messages
        for other, button in places(message.get("reply_markup"))
        if commits(button) and other.overlaps(place) and _action(button) != _action(tapped)
    ]


def hit_again(place, messages):
    """Each message and button that a second touch on that place could land on."""
    return [
        (message, button)
        for message in messages
        for other, button in places(message.get("reply_markup"))
        if other.overlaps(place) and "callback_data" in button
    ]


def _action(button):
    return button.get("callback_data", "").partition(":")[0]


def under_the_finger(tapped, before, after):
    """What is new in the tapped message's place, or at the bottom of the chat."""

    def name(message):
        return message["message_id"], message.get("ephemeral_message_id")

    there = [message for message in after if name(message) == name(tapped)]
    return [message for message in there + after[-1:] if message not in before]


def tap_as_if_offered(world, person, message, data):
    """A short cut past the screens that would lead to such a button."""
    chat = world.state.chats[message["chat"]["id"]]
    chat.acted_at = world.now()
    offering = message | {
        "reply_markup": {"inline_keyboard": [[{"text": "…", "callback_data": data}]]}
    }
    return world.ask(
        "callback_query", person, chat_instance=str(chat.id), data=data, message=offering
    )
