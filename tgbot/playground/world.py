"""Telegram from its users' side: everything that people can do."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from tgbot.playground.content import Json, utf16_length
from tgbot.playground.state import MESSAGES_KEPT, Chat, InlineMessage, Person, State, membership
from tgbot.playground.updates import Updates

ANONYMOUS_ADMIN, CHANNEL_SENDER, LINKED_CHANNEL = 1087968824, 136817688, 777000
_COMMAND = re.compile(r"(?<![\w/])/[A-Za-z0-9_]+(?:@([A-Za-z0-9_]+))?")
_MENTION = re.compile(r"(?<![\w/])@[A-Za-z0-9_]{4,32}")
TAPS_KEPT = 1000


@dataclass
class Query:
    """A tap or an inline query that is waiting for the bot's answer."""

    made_at: float
    update: Json
    answer: Json | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)


class World:
    def __init__(
        self, token: str, now: Callable[[], float] = time.time, state: State | None = None
    ) -> None:
        self.token = token
        self.now = now
        self.state = state or State()
        self.updates = Updates(now)
        self.bot: Json = {
            "id": int(token.partition(":")[0]),
            "is_bot": True,
            "first_name": "بریک د کد",
            "username": "BreakTheCodeBot",
        }
        self.bot_may_join_groups = True
        self.has_inline_mode = True
        self.inline_cache: dict[tuple[int, str], tuple[float, Json]] = {}
        """Answers until they expire, by user and text. User 0 is everyone."""
        self.missing_fields: set[str] = set()
        """Fields to omit from every ChatMember, as Telegram has done even with required ones."""
        self.queries: dict[str, Query] = {}
        self.taps: dict[str, Query] = {}
        """The most recent queries, answered or not."""
        self.listeners: list[Callable[[Chat], None]] = []
        self._query_ids = count(int(now() * 1000))

    def changed(self, chat: Chat) -> None:
        for listener in self.listeners:
            listener(chat)

    def member(self, user: Json, status: str) -> Json:
        record = membership(user, status)
        return {name: value for name, value in record.items() if name not in self.missing_fields}

    def add_person(self, user_id: int, name: str) -> Person:
        self.state.chats[user_id] = Chat(user_id, "private", name)
        self.state.people[user_id] = Person(user_id, name)
        return self.state.people[user_id]

    def add_group(
        self, chat_id: int, title: str, members: list[Person], kind: str = "supergroup"
    ) -> Chat:
        """Create a group without the bot. Its first member is the owner."""
        statuses = {person.id: "member" for person in members} | {members[0].id: "creator"}
        self.state.chats[chat_id] = Chat(chat_id, kind, title, members=statuses)
        return self.state.chats[chat_id]

    def write(
        self, person: Person, chat: Chat, text: str, thread: int | None = None, **extra: object
    ) -> Json:
        """Send a text. With privacy mode on, a group passes on only what is meant for the bot."""
        commands = list(_COMMAND.finditer(text))
        if entities := _entities_in(text):
            extra = {"entities": entities} | extra
        message = chat.post(self.now(), person.to_json(), thread, text=text, **extra)
        chat.acted_at = self.now()
        self.changed(chat)
        if chat.type == "private":
            person.started = True
            return self.updates.add("message", message)
        first = commands[0] if commands and commands[0].start() == 0 else None
        status = chat.members.get(self.bot["id"])
        if status == "administrator" or (
            status in ("member", "restricted") and self._is_for_us(chat, message, first)
        ):
            return self.updates.add("message", message)
        chat.kept_from_bot = [*chat.kept_from_bot, message["message_id"]][-MESSAGES_KEPT:]
        return {}

    def reply(self, person: Person, to: Json, text: str) -> Json:
        """A reply to an ephemeral message is ephemeral too, and need not say what it answers."""
        chat = self.state.chats[to["chat"]["id"]]
        thread = to["message_thread_id"] if to.get("is_topic_message") else None
        if "ephemeral_message_id" not in to:
            now = chat.messages.get(to["message_id"], to)
            return self.write(person, chat, text, thread, **chat.replying_to(now))
        message = chat.post_ephemeral(
            self.now(), person.to_json(), self.bot, thread, text=text, entities=_entities_in(text)
        )
        self.changed(chat)
        return self.updates.add("message", message)

    def delete(self, chat: Chat, message: Json) -> None:
        """Delete a message. Telegram sends the bot no update about this."""
        chat.messages.pop(message["message_id"], None)
        chat.ephemeral = [each for each in chat.ephemeral if each.message != message]
        self.changed(chat)

    def _is_for_us(self, chat: Chat, message: Json, command: re.Match[str] | None) -> bool:
        if command and command[1]:
            return bool(command[1].lower() == self.bot["username"].lower())
        if message.get("reply_to_message", {}).get("from") == self.bot:
            return True
        return command is not None and chat.last_bot in (0, self.bot["id"])

    def write_as_chat(self, stand_in: int, chat: Chat, text: str) -> Json:
        """Write as an anonymous admin, as a channel, or as the group's linked channel."""
        speaker = (
            chat.to_json()
            if stand_in == ANONYMOUS_ADMIN
            else {"id": -1009, "type": "channel", "title": "Channel"}
        )
        extra = {"is_automatic_forward": True} if stand_in == LINKED_CHANNEL else {}
        return self.write(Person(stand_in, "Group"), chat, text, None, sender_chat=speaker, **extra)

    def edit(self, chat: Chat, message_id: int, text: str) -> None:
        chat.messages[message_id] = chat.messages[message_id] | {
            "text": text,
            "entities": _entities_in(text),
            "edit_date": int(self.now()),
        }
        self.changed(chat)
        if message_id not in chat.kept_from_bot:
            self.updates.add("edited_message", chat.messages[message_id])

    def send_album(self, person: Person, chat: Chat, count: int) -> None:
        """Send an album. Each picture arrives as a separate message."""
        album = str(next(self._query_ids))
        photo = [{"file_id": "photo1", "file_unique_id": "photo1", "width": 1, "height": 1}]
        for _ in range(count):
            message = chat.post(self.now(), person.to_json(), photo=photo, media_group_id=album)
            self.updates.add("message", message)

    def tap(self, person: Person, message: Json, data: str) -> Query:
        """Any member can tap any button, and a client can send any data.

        The bot gets the message as it is now, which a slow phone may not show yet.
        """
        chat, is_inline = self.state.chats[message["chat"]["id"]], "via_bot" in message
        if "ephemeral_message_id" in message:
            if message["receiver_user"]["id"] != person.id:
                raise ValueError("Only its receiver can see an ephemeral message.")
            found = chat.find_ephemeral(person.id, message["ephemeral_message_id"])
            message = found.message if found else message
        else:
            deleted = {"chat": message["chat"], "message_id": message["message_id"], "date": 0}
            message = chat.messages.get(message["message_id"], deleted)
        chat.acted_at = self.now()
        place = (
            {"inline_message_id": self._inline_id(message)} if is_inline else {"message": message}
        )
        return self.ask("callback_query", person, chat_instance=str(chat.id), data=data, **place)

    def ask(self, kind: str, person: Person, **content: object) -> Query:
        """Send the bot an update that it is to answer."""
        query_id = str(next(self._query_ids))
        update = self.updates.add(kind, {"id": query_id, "from": person.to_json()} | content)
        query = self.queries[query_id] = self.taps[query_id] = Query(self.now(), update)
        if len(self.taps) > TAPS_KEPT:
            del self.taps[next(iter(self.taps))]
        return query

    def _inline_id(self, message: Json) -> str:
        place = InlineMessage(message["chat"]["id"], message["message_id"])
        return next(name for name, each in self.state.inline_messages.items() if each == place)

    def open_link(self, person: Person, url: str) -> bool:
        """Follow a deep link and press Start. False if the link is not one of the bot's."""
        found = re.fullmatch(rf"https://t\.me/{self.bot['username']}(?:\?start=([\w-]+))?", url)
        if found:
            self.write(person, self.state.chats[person.id], f"/start {found[1] or ''}".strip())
        return bool(found)

    def add_by_link(self, person: Person, chat: Chat, payload: str) -> None:
        """Follow a `?startgroup=` link. If the bot is there already, only the command is sent."""
        if chat.members.get(self.bot["id"], "left") in ("left", "kicked"):
            self.set_bot_status(chat, person, "member")
        self.write(person, chat, f"/start@{self.bot['username']} {payload}")

    def pin(self, person: Person, chat: Chat, message: Json) -> None:
        self._service_message(chat, person, pinned_message=message)

    def set_blocked(self, person: Person, blocked: bool) -> None:
        person.blocked_bot = blocked
        before, after = ("member", "kicked") if blocked else ("kicked", "member")
        self._report(
            "my_chat_member", self.state.chats[person.id], person, self.bot, (before, after)
        )

    def set_bot_status(self, chat: Chat, by: Person, status: str) -> None:
        """Add the bot (member), promote it, mute it (restricted) or remove it (kicked)."""
        before = chat.members.get(self.bot["id"], "left")
        chat.members[self.bot["id"]] = status
        self._report("my_chat_member", chat, by, self.bot, (before, status))
        if before in ("left", "kicked"):
            self._service_message(chat, by, new_chat_members=[self.bot])

    def leave(self, person: Person, chat: Chat, removed_by: Person | None = None) -> None:
        by, status = (removed_by, "kicked") if removed_by else (person, "left")
        before, chat.members[person.id] = chat.members[person.id], status
        self._service_message(chat, by, left_chat_member=person.to_json())
        if chat.members.get(self.bot["id"]) == "administrator":
            self._report("chat_member", chat, by, person.to_json(), (before, status))

    def upgrade(self, chat: Chat, new_id: int) -> Chat:
        """Make a supergroup of a group. Until `announce_upgrade`, only errors tell the bot."""
        chat.upgraded_to = new_id
        self.state.chats[new_id] = Chat(
            new_id, "supergroup", chat.title, members=dict(chat.members)
        )
        return self.state.chats[new_id]

    def announce_upgrade(self, chat: Chat, by: Person) -> None:
        assert chat.upgraded_to is not None
        self._service_message(chat, by, migrate_to_chat_id=chat.upgraded_to)
        self._service_message(self.state.chats[chat.upgraded_to], by, migrate_from_chat_id=chat.id)

    def announce_joining(self, chat: Chat, by: Person) -> None:
        """Send the bare join update, as a new supergroup does before or after its upgrade."""
        self._report("my_chat_member", chat, by, self.bot, ("left", chat.members[self.bot["id"]]))

    def _service_message(self, chat: Chat, by: Person, **content: object) -> None:
        self.updates.add("message", chat.post(self.now(), by.to_json(), None, **content))
        self.changed(chat)

    def _report(
        self, kind: str, chat: Chat, by: Person, user: Json, statuses: tuple[str, str]
    ) -> None:
        before, after = (self.member(user, status) for status in statuses)
        change = {"chat": chat.to_json(), "from": by.to_json(), "date": int(self.now())}
        self.updates.add(kind, change | {"old_chat_member": before, "new_chat_member": after})


def _entities_in(text: str) -> list[Json]:
    return [
        {"type": kind, "offset": utf16_length(text[: found.start()]), "length": len(found[0])}
        for kind, pattern in (("bot_command", _COMMAND), ("mention", _MENTION))
        for found in pattern.finditer(text)
    ]
