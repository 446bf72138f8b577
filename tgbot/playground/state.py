"""What the emulated Telegram holds: people, chats, messages and photos."""

from msgspec import Struct

from tgbot.playground.content import Json

MESSAGES_KEPT = 500
PHOTOS_KEPT = 200
EPHEMERAL_KEPT = 100


class Person(Struct):
    id: int
    name: str
    started: bool = False
    blocked_bot: bool = False
    deleted: bool = False
    username: str = ""

    def to_json(self) -> Json:
        user = {"id": self.id, "is_bot": False, "first_name": self.name, "language_code": "en"}
        return user | ({"username": self.username} if self.username else {})


class Ephemeral(Struct):
    """A message in a group between the bot and one member."""

    member: int
    after: int
    """The id of the ordinary message above it."""
    message: Json


class Chat(Struct):
    id: int
    type: str
    title: str = ""
    is_forum: bool = False
    members: dict[int, str] = {}
    """Each member's status, the bot's among them."""
    topics: dict[int, bool] = {}
    """Whether each forum topic is open."""
    upgraded_to: int | None = None
    hides_members: bool = False
    """getChatMember is guaranteed only to a bot that is an admin."""
    messages: dict[int, Json] = {}
    last_message_id: int = 0
    locked: bool = False
    """The group's default permissions forbid writing. Telegram sends no update about this."""
    anonymous: list[int] = []
    """Anonymous admins. Only a bot that is itself an admin can look them up."""
    acted_at: float = 0
    """When someone last wrote or tapped here."""
    last_bot: int = 0
    """The last bot to post here, which gets the commands that name no bot."""
    ephemeral: list[Ephemeral] = []
    kept_from_bot: list[int] = []
    """The ids of the messages that privacy mode hid from the bot."""

    def to_json(self) -> Json:
        if self.type == "private":
            return {"id": self.id, "type": self.type, "first_name": self.title}
        return {"id": self.id, "type": self.type, "title": self.title} | (
            {"is_forum": True} if self.is_forum else {}
        )

    def post(self, date: float, sender: Json, thread: int | None = None, **content: object) -> Json:
        self.last_message_id += 1
        if sender["is_bot"]:
            self.last_bot = sender["id"]
        message = self._envelope(self.last_message_id, date, sender, thread) | content
        self.messages[self.last_message_id] = message
        self.messages.pop(self.last_message_id - MESSAGES_KEPT, None)
        return message

    def post_ephemeral(
        self, date: float, sender: Json, receiver: Json, thread: int | None, **content: object
    ) -> Json:
        """Post an ephemeral message with the lowest free id, since Telegram may reuse ids."""
        taken = {each.message["ephemeral_message_id"] for each in self.ephemeral}
        free = min(set(range(1, len(taken) + 2)) - taken)
        message = self._envelope(0, date, sender, thread) | content
        message |= {"receiver_user": receiver, "ephemeral_message_id": free}
        member = (receiver if sender["is_bot"] else sender)["id"]
        self.ephemeral.append(Ephemeral(member, self.last_message_id, message))
        del self.ephemeral[:-EPHEMERAL_KEPT]
        return message

    def replying_to(self, earlier: Json) -> Json:
        """The fields of a reply. In a supergroup, the first message of a chain names its thread."""
        quoted = {name: value for name, value in earlier.items() if name != "reply_to_message"}
        if self.type != "supergroup" or earlier.get("is_topic_message"):
            return {"reply_to_message": quoted}
        thread = earlier.get("message_thread_id", earlier["message_id"])
        return {"reply_to_message": quoted, "message_thread_id": thread}

    def find_ephemeral(self, member: int, ephemeral_id: int) -> Ephemeral | None:
        found = (e for e in self.ephemeral if e.message["ephemeral_message_id"] == ephemeral_id)
        return next((each for each in found if each.member == member), None)

    def _envelope(self, message_id: int, date: float, sender: Json, thread: int | None) -> Json:
        topic = {"message_thread_id": thread, "is_topic_message": True} if thread else {}
        place = {"message_id": message_id, "date": int(date), "chat": self.to_json()}
        return place | {"from": sender} | topic


class InlineMessage(Struct):
    """The location of a message sent through inline mode. The bot is never told it."""

    chat: int
    message: int


class State(Struct):
    people: dict[int, Person] = {}
    chats: dict[int, Chat] = {}
    photos: dict[str, bytes] = {}
    photo_count: int = 0
    commands: dict[str, list[Json]] = {}
    """The command menu of each scope."""
    description: str = ""
    short_description: str = ""
    inline_messages: dict[str, InlineMessage] = {}

    def keep_photo(self, content: bytes) -> str:
        self.photo_count += 1
        self.photos[f"photo{self.photo_count}"] = content
        self.photos.pop(f"photo{self.photo_count - PHOTOS_KEPT}", None)
        return f"photo{self.photo_count}"


def membership(user: Json, status: str) -> Json:
    """A ChatMember. "restricted" here means muted."""
    member: Json = {"user": user, "status": status}
    match status:
        case "creator":
            member["is_anonymous"] = False
        case "administrator":
            member |= dict.fromkeys(_ADMIN_RIGHTS, False)
        case "restricted":
            member |= dict.fromkeys(_MEMBER_RIGHTS, False) | {"is_member": True, "until_date": 0}
        case "kicked":
            member["until_date"] = 0
    return member


_ADMIN_RIGHTS = (
    "can_be_edited", "is_anonymous", "can_manage_chat", "can_delete_messages",
    "can_manage_video_chats", "can_restrict_members", "can_promote_members", "can_change_info",
    "can_invite_users", "can_post_stories", "can_edit_stories", "can_delete_stories",
    "can_send_welcome_messages",
)  # fmt: skip
_MEMBER_RIGHTS = (
    "can_send_messages", "can_send_audios", "can_send_documents", "can_send_photos",
    "can_send_videos", "can_send_video_notes", "can_send_voice_notes", "can_send_polls",
    "can_send_other_messages", "can_add_web_page_previews", "can_react_to_messages", "can_edit_tag",
    "can_change_info", "can_invite_users", "can_pin_messages", "can_manage_topics",
)  # fmt: skip
