"""What is stored about challenge cards."""

from msgspec import field

from tgbot.chat.profiles import User
from tgbot.games.documents.match import Match
from tgbot.rules.clock import HOUR
from tgbot.store.documents import Document, Section


class Challenge(Document, kw_only=True):
    """A tapped challenge, kept while the user starts the bot. Its id becomes the game's."""

    kind = "challenge"
    lifetime = HOUR

    id: str
    inline_card: str
    challenger: int


class Challenger(Section):
    stored_in = User.kind

    key: str = field(default="", name="challenge_key")
    """The secret that signs this user's challenge cards."""


class InlineCard(Section):
    stored_in = Match.kind

    id: str = field(default="", name="inline_card")
    """The id of the inline message that began the game, and is edited to show its score."""


def shown_key(inline_id: str) -> str:
    """The key that exists while that inline message shows a game."""
    return f"inline:{inline_id}"
