"""The messages that wait in the outbox, fully rendered: one class for each operation."""

from typing import Any

from msgspec import Struct, field

from tgbot.store.migrations import Fields, Migrations


class Ephemeral(Struct, frozen=True, omit_defaults=True):
    """Where in a group a letter is shown to its reader alone."""

    group: int
    thread: int | None = None
    message: int | None = None
    """The ephemeral message that it replaces."""
    query: str = ""
    """The tap that allows a new one."""
    link: str = ""
    """If given, the tap is still to be answered: with this link, if the letter cannot be shown."""
    popup: str = ""
    """The answer if it can."""
    only_over: str = ""
    """If given, nobody asked for it: it only replaces one whose live name begins so."""


class Removal(Struct, frozen=True, omit_defaults=True):
    """A message, or a card's message. Given both: that message, unless it is the card's."""

    message: int | None = None
    card: str = ""
    failures: int = 0


class _Operation(Struct, tag_field="do", omit_defaults=True):
    pass


class ChatMessage(_Operation):
    chat: int
    text: str
    keyboard: list[list[dict[str, str]]] = []


class Post(ChatMessage, tag="post"):
    """Send a message. If it names one that is there already, edit that one instead."""

    thread: int | None = None
    silent: bool = False
    picture: dict[str, Any] | None = None
    edits: int | None = None
    """The id of the message to edit."""
    card: str = ""
    """Posts with the same card name edit one message."""
    repost: bool = False
    """Send the card anew, at the bottom of the chat."""
    card_seconds: int = 0
    """How long the card's message id is remembered, if that is longer than usual."""
    lifetime: int = 0
    """Seconds until the message is deleted, or 0 to keep it."""
    live: str = ""
    """See `Screen` for this field and the next five."""
    retires: str = ""
    brief: str = ""
    badge: str = ""
    must_be_seen: bool = False
    unhurried: bool = False
    game: str = ""
    """The id of what it tells of. If a group refuses it, that game goes on in private chats."""
    starts_turn: int | None = None
    """It tells a player of this turn, whose clock waits until it has been sent."""
    moves_told: int | None = None
    """In a group's news of a deal or a move: how many moves the game had then."""
    is_group_retry: bool = field(default=False, name="is_retrial")
    """The group refused this game earlier. If this post gets through, the game returns there."""
    is_welcome: bool = False

    @property
    def is_board(self) -> bool:
        """Whether it is a running game's card in its group."""
        return bool(self.card) and self.moves_told is not None


class Rewrite(ChatMessage, tag="rewrite"):
    """Edit the chat's live messages of one name. Without text, only remove their buttons."""

    retires: str = ""
    """That name."""
    live: str = ""
    """Their name afterwards, if they are still live."""
    lifetime: int = 0


class Deletion(ChatMessage, tag="delete", kw_only=True):
    """Delete a message. One that Telegram will not delete is edited to `text`."""

    removes: Removal


class EphemeralEdit(ChatMessage, tag="ephemeral", kw_only=True):
    """Show a text in a group to one member only. Without text, delete their ephemeral message.

    `chat` is the member's private chat, so that no mistake can post the text to the group.
    """

    ephemeral: Ephemeral
    live: str = ""
    retires: str = ""


class InlineEdit(_Operation, tag="inline"):
    """Edit a message that someone sent in inline mode, in a chat that the bot does not know."""

    inline: str
    game: str
    text: str
    keyboard: list[list[dict[str, str]]] = []


OutboxMessage = Post | Rewrite | Deletion | EphemeralEdit | InlineEdit


def _name_the_operation(message: Fields) -> None:
    """Format 2 had one class for all five, and told them apart by these fields, in this order."""
    by_field = {
        "ephemeral": "ephemeral",
        "inline": "inline",
        "removes": "delete",
        "rewrites": "rewrite",
    }
    message["do"] = next((do for name, do in by_field.items() if message.get(name)), "post")


MIGRATIONS: Migrations = {2: _name_the_operation}
