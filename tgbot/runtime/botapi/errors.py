"""Classifying Telegram's refusals by their wording. The list of wordings cannot be complete."""

import re
from enum import Enum, auto

from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError

from tgbot.runtime.botapi.client import BotApi


class Meaning(Enum):
    CHAT_IS_SHUT = auto()
    TOPIC_IS_GONE = auto()
    BAD_CONTENT = auto()
    UNKNOWN = auto()


_WORDINGS = {
    Meaning.CHAT_IS_SHUT: re.compile(
        "bot was blocked by the user|user is deactivated|bot can't initiate conversation"
        "|bot was kicked|bot is not a member|group chat was deleted"
        "|^chat not found|peer_id_invalid"
    ),
    Meaning.TOPIC_IS_GONE: re.compile("thread not found|topic_deleted"),
    Meaning.BAD_CONTENT: re.compile("can't parse|too.long|^button_|reply.markup"),
}
_SHUT_GROUP = re.compile(
    "rights|no write access|topic_closed|_forbidden|_restricted|channel_private"
)


def meaning_of(error: TelegramError, chat: int) -> Meaning:
    words = error.message.lower()
    if chat < 0 and _SHUT_GROUP.search(words):
        return Meaning.CHAT_IS_SHUT
    return next((each for each, found in _WORDINGS.items() if found.search(words)), Meaning.UNKNOWN)


async def sends_reach_telegram(api: BotApi, despite: TelegramError) -> bool:
    """Whether sends get as far as Telegram, or a relay is the source of the error `despite`.

    The probe is a message to the bot itself. Telegram must refuse that with a different error,
    while a failing relay would repeat the same one.
    """
    try:
        await api.call("sendMessage", chat_id=api.bot.id, text=".")
    except (BadRequest, Forbidden) as error:
        return _gist(error) != _gist(despite)
    except TelegramError as error:
        return isinstance(error, RetryAfter)
    return True


def _gist(error: TelegramError) -> list[str]:
    """The words of an error, without the ids and times that a relay may put in."""
    return [word for word in error.message.split() if not re.search(r"\d", word)]
