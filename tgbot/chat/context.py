"""The context of one update: who sent it, from where, and how to reply."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from telegram import Chat, Message, Update
from telegram.ext import Application, CallbackContext, ExtBot

from tgbot.chat import users
from tgbot.chat.destinations import (
    NOTICE_SECONDS,
    PAGE_SECONDS,
    Destination,
    group_chat,
    note_shown,
    own_language,
    panel,
    private_chat,
    remove,
    send_temporary,
)
from tgbot.chat.marks import ASKS, COMMENT_THREAD, IS_EDIT, LACKS_BUTTON
from tgbot.chat.members import Memberships
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.refusal import Refusal
from tgbot.store.notes import Note
from tgbot.store.queues import pending
from tgbot.store.queues.messages import Ephemeral, Removal
from tgbot.store.transaction import Transaction
from tgbot.ui.language import Language, language, plain, tidy_name
from tgbot.ui.notices import notice, refusal_text
from tgbot.ui.screen import Article, Screen, lines, popup
from tgbot.ui.taps import Action, Tap, action_named, read_tap

STAND_IN_USERS = (1087968824, 136817688, 777000)
"""The user ids that Telegram gives as sender for anonymous admins, channels and linked posts."""

Bot = ExtBot[None]
App = Application[Bot, Any, Any, Any, Any, Any]


@dataclass(slots=True)
class Answer:
    """The reply to a tap, or to an inline query."""

    text: str | None = None
    show_alert: bool | None = None
    url: str | None = None
    is_deferred: bool = False
    """The outbox answers the tap instead, once it knows whether the panel could be shown."""
    results: list[Article] | None = None
    start_button: dict[str, str] | None = None
    """A button above the inline results that opens the private chat, as a Bot API object."""


def keys_to_load(sender_id: int, chat: int) -> list[str]:
    """What every update needs of its sender and its chat."""
    own = Transaction.diversion_key(chat) if chat > 0 else Group.key_of(chat)
    notes = (note.key(sender_id) for note in Note)
    return [User.key_of(sender_id), pending.replies(chat).key, own, *notes]


class UpdateContext(CallbackContext[Bot, Any, Any, Any]):
    """The request context of one update, and the `Actor` that use cases are given.

    Call `load` first. Replies are staged in the transaction of `work`; the worker commits it, then
    delivers `answer`. Each attempt at an update gets a new context.

    While `ephemeral` is set, replies go to the sender's panel, which only they see. Other replies
    in a group are temporary: they are deleted after a while.
    """

    def __init__(self, application: App, update: Update, work: UnitOfWork) -> None:
        super().__init__(application)
        self.incoming = update
        self.work = work
        sender = update.effective_user
        self.sender_id = sender.id if sender else 0
        self.inline = update.effective_chat is None
        """Inline mode does not reveal the chat, so `chat` is then the sender's private one."""
        self.chat = update.effective_chat or Chat(self.sender_id, Chat.PRIVATE)
        self.private = self.chat.type == self.chat.PRIVATE

        query = update.callback_query
        message = query.message if query else update.message
        self.message = message if isinstance(message, Message) else None
        marks = self.message.api_kwargs if self.message else {}
        self.thread = -marks[COMMENT_THREAD] if COMMENT_THREAD in marks else None
        if self.message and self.message.is_topic_message:
            self.thread = self.message.message_thread_id
        self.tap: Tap | None = read_tap(query.data or "") if query else None
        self.lacks_button = LACKS_BUTTON in marks
        """The tap is forged, or its button has just been removed."""
        self.answers_a_question = marks.get(ASKS) in ("0", str(self.sender_id))
        """The tapped message asked the sender to choose. It is deleted unless it is replaced."""
        self.is_edit = IS_EDIT in marks
        speaks_as_chat = bool(update.message and update.message.sender_chat)
        self.anonymous = sender is None or sender.id in STAND_IN_USERS or speaks_as_chat

        self.user = User(id=self.sender_id)
        self.group: Group | None = None
        self._memberships = Memberships(application.bot, self.sender_id)
        self.changes_before_handler = self.replies_before_handler = 0
        """How many changes and replies the transaction held before the handler ran."""
        self.answer = Answer()
        self.ephemeral = self._ephemeral_at_first()
        self.edit: Screen | None = None
        """An edit of the tapped message that changes no game, so it can skip the outbox."""
        self.card = ""
        """If set, every reply is sent as the card of this name, so later replies edit the first."""
        self.last_reply: Screen | None = None
        self.menu_is_outdated = False
        """The chat's language has changed, so its command menu must be set again."""

    def _ephemeral_at_first(self) -> Ephemeral | None:
        """The reply target if the tapped or typed message is itself ephemeral, or else None."""
        fields = self.message.api_kwargs if self.message and not self.private else {}
        if (message_id := fields.get("ephemeral_message_id")) is None:
            return None
        if query := self.incoming.callback_query:
            return Ephemeral(self.chat.id, self.thread, message_id, query.id)
        return Ephemeral(self.chat.id, self.thread)

    def turn_ephemeral(self, link: str) -> None:
        """Send the replies to this group tap to the tapper's panel.

        If the panel cannot be shown, the tap is answered with `link`, which opens the same screen
        in the private chat.
        """
        query, t = self.incoming.callback_query, self.own_t
        assert query is not None
        is_of_a_game = self.tap is not None and self.tap.action in (Action.HERE, Action.OPEN)
        note = popup(t, t("notice.only_for_you"), t("notice.old_app") if is_of_a_game else "")
        self.ephemeral = Ephemeral(self.chat.id, self.thread, None, query.id, link, note)

    async def load(self) -> None:
        """Read the sender and the chat."""
        store = self.work.store
        await store.prefetch(keys_to_load(self.sender_id, self.chat.id))
        if not self.private:
            self.group = await self.work.group(self.chat.id)
        store.reply_in(self.lane, self.thread if self.private else None)
        if (sender := self.incoming.effective_user) and not self.anonymous:
            in_private = self.private and not (self.incoming.my_chat_member or self.inline)
            self.user = await users.update_profile(
                self.work,
                sender.id,
                tidy_name(sender.full_name),
                in_private=in_private,
                username=sender.username or "",
            )

    async def start_over(self) -> None:
        """Drop everything that the handler did."""
        self.work.store.discard()
        self.answer, self.edit, self.ephemeral = Answer(), None, self._ephemeral_at_first()
        self.menu_is_outdated = self.answers_a_question = False
        await self.load()

    async def note(self, note: Note) -> str:
        return await self.work.store.note_of(note, self.sender_id)

    def keep_note(self, note: Note, text: str) -> None:
        self.work.store.keep_note(note, self.sender_id, text)

    @property
    def lane(self) -> int:
        """This chat's lane in the outbox."""
        return self.group.lane if self.group else self.chat.id

    @property
    def confidential(self) -> bool:
        """Whether only the sender sees the replies."""
        return self.private or self.ephemeral is not None

    @property
    def is_request(self) -> bool:
        """Whether someone tapped or wrote, as opposed to Telegram reporting a change."""
        message = self.incoming.message
        return bool(self.incoming.callback_query or (message and message.text is not None))

    @property
    def t(self) -> Language:
        """The language of replies."""
        return self.own_t if self.ephemeral else language((self.group or self.user).language)

    @property
    def own_t(self) -> Language:
        """The language for what only the sender sees: the one they chose, else the chat's."""
        return own_language(self.user, self.group)

    @property
    def _saying_t(self) -> Language:
        """The language for `say`. A pop-up is seen only by the sender, so it uses theirs."""
        return self.own_t if self.incoming.callback_query else self.t

    @property
    def owner(self) -> int:
        """Who may tap a card requested here: the sender, or 0 for anyone.

        An anonymous sender's taps come from their real account, which the bot does not know.
        """
        return 0 if self.anonymous else self.user.id

    @cached_property
    def typed(self) -> str:
        """The message's text after its command, if it has one. A handler may clear it."""
        message = self.incoming.message
        if message is None or not message.text:
            return ""
        return message.text[message.entities[0].length if message.entities else 0 :].strip()

    @property
    def command(self) -> str:
        """The message's command, without the slash and this bot's name; empty if it has none."""
        message = self.incoming.message
        if not (message and message.text and message.entities):
            return ""
        command = message.text[1 : message.entities[0].length].lower()
        return command.removesuffix(f"@{self.work.bot_username.lower()}")

    @property
    def tapped_message_id(self) -> int | None:
        """The message under the tapped button, if it is one whose text can be edited."""
        if self.incoming.callback_query and self.message and self.message.text:
            return self.message.message_id or None
        return None

    @property
    def destination(self) -> Destination:
        """Where a new reply goes: this chat and topic, or the sender's panel."""
        if self.ephemeral:
            return panel(self.work, self.user, self.group, self.ephemeral)
        return self._chat.as_card(self.card) if self.card else self._chat

    @property
    def _chat(self) -> Destination:
        if self.group:
            return group_chat(self.work, self.group, self.thread)
        return private_chat(self.user)

    @property
    def in_place(self) -> Destination:
        """Like `destination`, but replacing the tapped message if that can be edited."""
        return self.destination.in_place_of(None if self.ephemeral else self._editable_id)

    @property
    def _editable_id(self) -> int | None:
        """The tapped message's id, unless an upgrade to a supergroup has made the id invalid."""
        is_same_chat = self.group is None or self.group.id == self.chat.id
        return self.tapped_message_id if is_same_chat else None

    def send(self, reply: Screen) -> None:
        send_temporary(self.work, self.destination, reply, PAGE_SECONDS)
        self._note_reply(reply)

    def replace(self, reply: Screen, seconds: int = PAGE_SECONDS) -> None:
        """Put a screen in place of the tapped message, as part of the commit."""
        send_temporary(self.work, self.in_place, reply, seconds)
        self.answers_a_question &= self.ephemeral is not None
        self._note_reply(reply)

    def remove_tapped(self) -> None:
        self.answers_a_question = False
        if message_id := self._editable_id:
            remove(self.work, self._chat, Removal(message_id))
        elif self.ephemeral:
            self.replace(Screen("", []))

    def _note_reply(self, reply: Screen) -> None:
        self.last_reply = reply
        self.answer.is_deferred = bool(self.ephemeral and self.ephemeral.link)

    def show(self, reply: Screen) -> None:
        """Like `replace`, for a step that changes nothing, and quicker in a private chat."""
        if self.private and self.tapped_message_id:
            self.edit, self.answers_a_question = reply, False
            note_shown(self.work, self.destination, reply)
        else:
            self.replace(reply)

    def notify(self, key: str) -> None:
        self.say(self._saying_t(key))

    def refuse(self, refusal: Refusal) -> None:
        t, is_unsure = self._saying_t, self._memberships.may_be_admin
        self.say(lines(refusal_text(t, refusal), t("notice.unknown_admin") if is_unsure else None))

    async def run_step(self, action_name: str, game: str = "", detail: str = "") -> bool:
        """Run another feature's step by its action's name. False if that is not installed."""
        if action := action_named(action_name):
            await self.work.features.steps[action](self, Tap(action, game, detail=detail))
        return action is not None

    def say(self, text: str) -> None:
        """Give a short notice: as a pop-up for a tap, or as a message for anything typed."""
        if self.incoming.callback_query or self.inline:
            self.answer.text = plain(text)
        else:
            self.replace(notice(self.t, text, private=self.private), NOTICE_SECONDS)

    async def is_admin(self) -> bool:
        if self.group is None:
            return False
        if self.anonymous:
            speaker = self.incoming.message and self.incoming.message.sender_chat
            return bool(speaker and speaker.id == self.chat.id)
        return await self.is_admin_of(self.group.id)

    async def is_admin_of(self, chat: int) -> bool:
        return await self._memberships.is_admin_of(chat)

    async def is_member_of(self, chat: int) -> bool | None:
        return await self._memberships.is_member_of(chat)
