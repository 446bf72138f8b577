"""The messages that wait in the outbox, fully rendered: one class for each operation."""

from typing import Any

from msgspec import Struct, field

from tgbot.store.migrations import Fields, Migrations


class Ephemeral(Struct, frozen=True, omit_defaults=True):
    """The target of an ephemeral message: one that only a single member of a group can see."""

    group: int
    thread: int | None = None
    message: int | None = None
    """The id of the ephemeral message to replace."""
    query: str = ""
    """The id of the tap (callback query) that entitles the bot to send a new ephemeral message."""
    link: str = ""
    """If set, the tap is not answered yet. The answer is this link if the message is not shown."""
    popup: str = ""
    """The text that answers the tap if the message is shown."""
    only_over: str = ""
    """If set, an automatic update: it replaces only a panel whose live name has this prefix."""


class Removal(Struct, frozen=True, omit_defaults=True):
    """What to delete: a message by its id, or the current message of a named card.

    With both, `message` is deleted only if the card is known to be another message.
    """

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
    """Send a message, or edit an existing one if `edits` or `card` identifies it."""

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
    """The game that it is about. If a group refuses the post, that game moves to private chats."""
    starts_turn: int | None = None
    """The turn that it announces to its player. That turn's clock waits until the post is sent."""
    moves_told: int | None = None
    """For a group's announcement of a deal or a move: the game's number of moves at that time."""
    is_group_retry: bool = field(default=False, name="is_retrial")
    """The group refused this game earlier. If this post gets through, the game returns there."""
    is_welcome: bool = False

    @property
    def is_board(self) -> bool:
        """Whether this is the board: the card that shows a running game in its group."""
        return bool(self.card) and self.moves_told is not None


class Rewrite(ChatMessage, tag="rewrite"):
    """Edit the chat's live messages named `retires`. Without text, only remove their buttons."""

    retires: str = ""
    live: str = ""
    """The messages' live name after the edit, if they stay live."""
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
