"""Events about users and groups. Subscribers hear of each at once, in the same transaction."""

from dataclasses import dataclass

from tgbot.chat.profiles import Group, User
from tgbot.store.queues.messages import Post
from tgbot.store.timers import Timer


@dataclass(frozen=True, slots=True)
class Event:
    """It holds live documents, so it describes them only while it is being handled."""


@dataclass(frozen=True, slots=True)
class UserEvent(Event):
    user: User


class UserRenamed(UserEvent):
    """`user.name` is the new name."""


class UserUnreachable(UserEvent):
    """They have blocked the bot, or deleted their account."""


class UserReachable(UserEvent):
    """They have opened the private chat, for the first time or after blocking the bot."""


class UserForgotten(UserEvent):
    """Their profile is about to be deleted."""


class UserRestored(UserEvent):
    """They had used /forgetme, and restoring an older backup has brought them back."""


@dataclass(frozen=True, slots=True)
class GroupEvent(Event):
    group: Group


class GroupShutOut(GroupEvent):
    """The bot was removed from the group, or muted there."""


class GroupReopened(GroupEvent):
    """The bot had been unable to write there, and is trying again."""


class ZoneChanging(GroupEvent):
    """The group's time zone is about to change."""


@dataclass(frozen=True, slots=True)
class GroupWelcomed(GroupEvent):
    thread: int | None


@dataclass(frozen=True, slots=True)
class GroupUpgraded(GroupEvent):
    """It has become a supergroup. `group` is its profile, now under the new id."""

    early: Group
    """What was stored under the new id before the bot learned of the upgrade."""


@dataclass(frozen=True, slots=True)
class MemberLeft(GroupEvent):
    user_id: int
    by: int | None
    """The member themself, or whoever removed them. None for a bot or an anonymous admin."""


@dataclass(frozen=True, slots=True)
class PostRefused(GroupEvent):
    post: Post
    is_update: bool
    """An earlier state of the same message is in the group."""


@dataclass(frozen=True, slots=True)
class TimerFailed(Event):
    """Its handler raised an error, and it has been set again for later."""

    timer: Timer
