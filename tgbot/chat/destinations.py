"""Where a screen is sent, and the functions that queue it in the outbox."""

import re
from dataclasses import dataclass, replace
from hashlib import blake2s

import msgspec

from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.clock import MINUTE
from tgbot.store.notes import Note
from tgbot.store.queues.messages import Deletion, Ephemeral, EphemeralEdit, Post, Removal, Rewrite
from tgbot.ui.language import DEFAULT_LANGUAGE, END_ISOLATE, ISOLATE, Language, language
from tgbot.ui.notices import outdated
from tgbot.ui.screen import Screen

NOTICE_SECONDS, PAGE_SECONDS = MINUTE, 10 * MINUTE
"""How long a temporary message stays in a group: a short notice, and a page to read or answer."""


_NAME_OR_TAG = f"{ISOLATE}.*?{END_ISOLATE}|<[^>]*>"

_SHOWN = re.compile(rf"{_NAME_OR_TAG}|(?<![\w/])(/[a-z]+)(?![\w@])")


@dataclass(frozen=True, slots=True)
class Destination:
    """A new or existing message in a chat, with its reader's language, seat and time zone.

    Fields that are not explained here are passed on to `Post`, which explains them.
    """

    chat: int
    lane: int
    """Messages in one lane are delivered in the order they were queued."""
    t: Language
    seat: int | None = None
    """The reader's seat in the game that is being announced."""
    thread: int | None = None
    silent: bool = False
    game: str = ""
    """The game that continues in private chats if this group refuses the message."""
    edits: int | None = None
    card: str = ""
    repost: bool = False
    rewrites: bool = False
    zone: str = ""
    """The time zone that the reader chose, if any."""
    starts_turn: int | None = None
    is_group_retry: bool = False
    moves_told: int | None = None
    bot_username: str = ""
    """If set, commands in the text are rewritten as /command@bot_username."""
    lifetime: int = 0
    ephemeral: Ephemeral | None = None
    card_seconds: int = 0

    @property
    def is_private(self) -> bool:
        return self.chat > 0

    def in_place_of(self, message_id: int | None) -> "Destination":
        return replace(self, edits=message_id)

    def as_card(self, name: str, *, repost: bool = False) -> "Destination":
        """Address the named card, which is sent once and then edited. `repost` sends it anew."""
        return replace(self, card=name, repost=repost)

    def temporary(self, screen: Screen, seconds: int) -> "Destination":
        """In a group, have the message deleted after `seconds`. A private chat keeps it.

        A new message is also silent, and replaces an identical earlier one.
        """
        if self.is_private:
            return self
        if self.edits or self.card or self.rewrites:
            return replace(self, lifetime=seconds)
        look = msgspec.json.encode((self.thread, screen.text, screen.keyboard))
        name = blake2s(look, digest_size=8).hexdigest()
        return replace(self, card=name, repost=True, lifetime=seconds, silent=True)

    def in_place_of_retired(self) -> "Destination":
        """Send no new message; only rewrite the live messages that the screen retires, if any."""
        return replace(self, rewrites=True)

    def message(self, screen: Screen) -> Post | Rewrite | EphemeralEdit:
        if not (self.ephemeral or self.rewrites):
            return self.post(screen)
        content = self.chat, self._text_of(screen), screen.keyboard
        if self.ephemeral:
            return EphemeralEdit(
                *content, ephemeral=self.ephemeral, live=screen.live, retires=screen.retires
            )
        return Rewrite(*content, screen.retires, screen.live, self.lifetime)

    def post(self, screen: Screen) -> Post:
        return Post(
            self.chat,
            self._text_of(screen),
            screen.keyboard,
            thread=self.thread,
            silent=self.silent,
            picture=msgspec.to_builtins(screen.picture),
            edits=self.edits,
            card=self.card,
            repost=self.repost,
            card_seconds=self.card_seconds,
            lifetime=self.lifetime,
            live=screen.live,
            retires=screen.retires,
            brief=screen.brief,
            badge=screen.badge,
            must_be_seen=screen.must_be_seen,
            unhurried=screen.unhurried,
            game=self.game,
            starts_turn=self.starts_turn,
            moves_told=self.moves_told,
            is_group_retry=self.is_group_retry,
        )

    def _text_of(self, screen: Screen) -> str:
        return addressed_to(self.bot_username, screen.text) if self.bot_username else screen.text


def send(work: UnitOfWork, to: Destination, screen: Screen) -> None:
    work.store.send(to.lane, to.message(screen))
    note_shown(work, to, screen)


def note_shown(work: UnitOfWork, to: Destination, screen: Screen) -> None:
    """Remember the game last shown in private, since what the reader types next is about it."""
    if to.is_private and not (to.ephemeral or to.rewrites) and (game := screen.game):
        work.store.keep_note(Note.SHOWN, to.chat, game)


def send_temporary(work: UnitOfWork, to: Destination, screen: Screen, seconds: int) -> None:
    send(work, to.temporary(screen, seconds), screen)


def remove_buttons(work: UnitOfWork, to: Destination, live: str) -> None:
    """Remove the buttons from the chat's live messages of that name."""
    send(work, to.in_place_of_retired(), Screen("", [], retires=live))


def private_chat(user: User, seat: int | None = None, *, silent: bool = False) -> Destination:
    t = language(user.language)
    return Destination(user.id, user.id, t, seat, silent=silent, zone=user.own_zone)


def own_language(user: User, group: Group | None) -> Language:
    """The language for what only this user sees: the one they chose, or else the chat's."""
    has_chosen = user.chose_language or user.language != DEFAULT_LANGUAGE
    return language((user if has_chosen else group or user).language)


def panel(work: UnitOfWork, user: User, group: Group | None, place: Ephemeral) -> Destination:
    """The destination for a member's panel: their one ephemeral message in a group."""
    t = own_language(user, group)
    return Destination(
        user.id, user.id, t, zone=user.own_zone, bot_username=work.bot_username, ephemeral=place
    )


def group_chat(
    work: UnitOfWork, group: Group, thread: int | None, game_id: str = ""
) -> Destination:
    return Destination(
        group.id,
        group.lane,
        language(group.language),
        thread=thread,
        silent=group.quiet.covers(work.now),
        game=game_id,
        bot_username=work.bot_username,
    )


def remove(work: UnitOfWork, group: Destination, removal: Removal) -> None:
    work.store.send(group.lane, Deletion(group.chat, outdated(group.t).text, removes=removal))


def addressed_to(bot_username: str, text: str) -> str:
    """Add the bot's name to commands: in a group, a bare one reaches only the last bot to post."""
    return _SHOWN.sub(lambda found: f"{found[1]}@{bot_username}" if found[1] else found[0], text)
