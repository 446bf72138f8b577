"""Where a screen goes, and who is told about a game."""

from dataclasses import dataclass, replace
from hashlib import blake2s

import msgspec

from tgbot.play.work import Work
from tgbot.rules.clock import MINUTE, is_hushed
from tgbot.rules.group_news import GroupNews
from tgbot.rules.lobby import Closing
from tgbot.screens.commands import addressed_to
from tgbot.screens.language import DEFAULT_LANGUAGE, Language, language
from tgbot.screens.screen import Screen
from tgbot.store.documents import Group, Match, OpenLobby, Sitting, User
from tgbot.store.notes import Note
from tgbot.store.queues import Ephemeral, Letter

NOTICE_SECONDS, PAGE_SECONDS = MINUTE, 10 * MINUTE
"""How long a group keeps a short word, and something to read or to answer."""


@dataclass(frozen=True, slots=True)
class Destination:
    """A new message in a chat, or one that is already there; and how its reader reads."""

    chat: int
    lane: int
    """Letters of one lane arrive in the order they were sent."""
    t: Language
    seat: int | None = None
    """Whose view of the game may be shown here. None is everyone's."""
    thread: int | None = None
    silent: bool = False
    game: str = ""
    """The game that carries on in private chats if this chat turns a letter away."""
    edits: int | None = None
    card: str = ""
    repost: bool = False
    rewrites: bool = False
    zone: str = ""
    """The time zone that its reader chose, if any."""
    starts_turn: int | None = None
    is_retrial: bool = False
    moves_told: int | None = None
    bot_username: str = ""
    """Given where the commands in a text must name the bot."""
    lifetime: int = 0
    ephemeral: Ephemeral | None = None
    card_seconds: int = 0
    inline: str = ""

    @property
    def is_private(self) -> bool:
        return self.chat > 0

    def in_place_of(self, message_id: int | None) -> "Destination":
        return replace(self, edits=message_id)

    def as_card(self, name: str, *, repost: bool = False) -> "Destination":
        """One message that is sent once and then edited. `repost` starts it afresh."""
        return replace(self, card=name, repost=repost)

    def in_passing(self, screen: Screen, seconds: int) -> "Destination":
        """In a group: silently, for so long only, and in place of an earlier one just like it."""
        if self.is_private:
            return self
        if self.edits or self.card or self.rewrites:
            return replace(self, lifetime=seconds)
        look = msgspec.json.encode((self.thread, screen.text, screen.keyboard))
        name = blake2s(look, digest_size=8).hexdigest()
        return replace(self, card=name, repost=True, lifetime=seconds, silent=True)

    def in_place_of_retired(self) -> "Destination":
        """No new message: only those that the screen retires, if there are any."""
        return replace(self, rewrites=True)

    def starting_turn_of(self, match: Match) -> "Destination":
        """If its reader is on turn, the clock waits for what is sent here."""
        if self.seat != match.game.turn or not match.traits.has_turn_clock:
            return self
        return replace(self, game=match.id, starts_turn=match.game.turn_number)

    def letter(self, screen: Screen) -> Letter:
        return Letter(
            self.chat,
            addressed_to(self.bot_username, screen.text) if self.bot_username else screen.text,
            screen.keyboard,
            thread=self.thread,
            silent=self.silent,
            picture=msgspec.to_builtins(screen.picture),
            edits=self.edits,
            card=self.card,
            repost=self.repost,
            game=self.game,
            brief=screen.brief,
            badge=screen.badge,
            live=screen.live,
            retires=screen.retires,
            rewrites=self.rewrites,
            must_be_seen=screen.must_be_seen,
            unhurried=screen.unhurried,
            starts_turn=self.starts_turn,
            is_retrial=self.is_retrial,
            moves_told=self.moves_told,
            lifetime=self.lifetime,
            ephemeral=self.ephemeral,
            card_seconds=self.card_seconds,
            inline=self.inline,
        )


def send(work: Work, to: Destination, screen: Screen) -> None:
    work.store.send(to.lane, to.letter(screen))
    note_shown(work, to, screen)


def note_shown(work: Work, to: Destination, screen: Screen) -> None:
    """What its reader types next is taken to be for that game."""
    if to.is_private and not (to.ephemeral or to.rewrites) and (game := screen.game):
        work.store.keep_note(Note.SHOWN, to.chat, game)


def send_in_passing(work: Work, to: Destination, screen: Screen, seconds: int) -> None:
    send(work, to.in_passing(screen, seconds), screen)


def remove_buttons(work: Work, to: Destination, live: str) -> None:
    """From the messages of that name."""
    send(work, to.in_place_of_retired(), Screen("", [], retires=live))


def private_chat(
    user_id: int,
    language_code: str,
    seat: int | None = None,
    *,
    silent: bool = False,
    zone: str = "",
) -> Destination:
    return Destination(user_id, user_id, language(language_code), seat, silent=silent, zone=zone)


def own_language(user: User, group: Group | None) -> Language:
    """For what only they see: the one that they chose, else the chat's."""
    has_chosen = user.chose_language or user.language != DEFAULT_LANGUAGE
    return language((user if has_chosen else group or user).language)


def panel(work: Work, user: User, group: Group | None, place: Ephemeral) -> Destination:
    """A member's ephemeral message."""
    t = own_language(user, group)
    return Destination(user.id, user.id, t, bot_username=work.bot_username, ephemeral=place)


def group_chat(work: Work, group: Group, thread: int | None, game_id: str = "") -> Destination:
    return Destination(
        group.id,
        group.lane,
        language(group.language),
        thread=thread,
        silent=group.quiet.covers(work.now),
        game=game_id,
        bot_username=work.bot_username,
    )


@dataclass(frozen=True, slots=True)
class Audience:
    group: Destination | None
    """None if the game has no group, is not shown there, or cannot reach it."""
    players: list[Destination]
    """The private chats of those who are people, in seat order."""
    lost_group: Destination | None = None
    """The group that it cannot reach, for another try."""
    news: GroupNews = GroupNews.MOVES
    """What its group wants. Without one, the players hear of every move."""

    @property
    def groups(self) -> list[Destination]:
        """Its group, if it has one, whether or not that can be reached."""
        return [group for group in (self.group, self.lost_group) if group]

    @property
    def public(self) -> list[Destination]:
        """Where news for everyone goes: the group, else each player."""
        return [self.group] if self.group else self.players

    @property
    def following(self) -> list[Destination]:
        """Those of `public` who want a message for each thing that happens."""
        return [] if self.group and self.news is not GroupNews.MOVES else self.public

    def seated_at(self, *seats: int) -> list[Destination]:
        return [player for player in self.players if player.seat in seats]


async def audience_of(work: Work, match: Match) -> Audience:
    # A player whose profile cannot be read is still told, in the default language.
    users = {user.id: user for user in await work.people_in(match.players)}
    players = []
    for seat, player in enumerate(match.players):
        if player.is_user:
            user = users.get(player.id) or User(id=player.id)
            # On turn, it is the hours that their clock was set by, whatever they chose since.
            quiet = match.quiet if match.venue or seat == match.game.turn else user.quiet
            silent = is_hushed(match.options.turn_seconds, quiet, work.now)
            players.append(_player(user, seat, silent=silent))
    group = await _group_of(work, match) if match.traits.shown_in_group else None
    if group is None:
        return Audience(None, players)
    news = (await work.group(group.chat)).news
    if match.adrift:
        return Audience(None, players, replace(group, is_retrial=True), news)
    return Audience(group, players, news=news)


async def lobby_audience(work: Work, opened: OpenLobby, why: Closing | None = None) -> Audience:
    """Its players are those seated and those awaited. `why` is its reason to close, if it does."""
    users = await work.people_in(opened.lobby.everyone)
    group = await work.group(opened.venue.chat) if opened.venue else None
    # No clock runs yet, so nothing here is worth waking anyone.
    players = [_player(user, silent=(group or user).quiet.covers(work.now)) for user in users]
    return Audience(None if why is Closing.GROUP_LOST else await _group_of(work, opened), players)


def _player(user: User, seat: int | None = None, *, silent: bool) -> Destination:
    return private_chat(user.id, user.language, seat, silent=silent, zone=user.own_zone)


async def _group_of(work: Work, game: Sitting) -> Destination | None:
    if game.venue is None:
        return None
    return group_chat(work, await work.group(game.venue.chat), game.venue.thread, game.id)
