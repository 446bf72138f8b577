"""Events about users, groups and timers. Subscribers run at once, in the same transaction."""

from dataclasses import dataclass

from tgbot.chat.profiles import Group, User
from tgbot.store.queues.messages import Post
from tgbot.store.timers import Timer


@dataclass(frozen=True, slots=True)
class Event:
    """The base of all events. They hold mutable documents, so are valid only while handled."""


@dataclass(frozen=True, slots=True)
class UserEvent(Event):
    user: User


class UserRenamed(UserEvent):
    """`user.name` is the new name."""


class UserUnreachable(UserEvent):
    """The user has blocked the bot, or deleted their account."""


class UserReachable(UserEvent):
    """The user has opened the private chat, for the first time or after blocking the bot."""


class UserForgotten(UserEvent):
    """The user has used /forgetme, and their profile is about to be deleted."""


class UserBanned(UserEvent):
    """The owner has banned the user. `UserUnreachable` follows."""


class UserRestored(UserEvent):
    """The user had used /forgetme, and restoring an older backup has brought their data back."""


@dataclass(frozen=True, slots=True)
class GroupEvent(Event):
    group: Group


class GroupShutOut(GroupEvent):
    """The bot was removed from the group, or muted there."""


class GroupBanned(GroupEvent):
    """The owner has banned the group. `GroupShutOut` follows."""


class GroupReopened(GroupEvent):
    """The bot had been unable to write in the group, and is trying again."""


class PauseChanged(GroupEvent):
    """The group's clocks have been paused or resumed: see `group.paused_until`."""


class RowsForgotten(GroupEvent):
    """A forgotten user's rows have been removed from leaderboards that a group's card shows."""


class ZoneChanging(GroupEvent):
    """The group's time zone is about to change."""


@dataclass(frozen=True, slots=True)
class GroupWelcomed(GroupEvent):
    thread: int | None


@dataclass(frozen=True, slots=True)
class GroupUpgraded(GroupEvent):
    """The group has become a supergroup. `group` is its profile, now under the new id."""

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
    """The post was a new version of a message that is already in the group."""


@dataclass(frozen=True, slots=True)
class TimerFailed(Event):
    """A timer's handler raised an error, and the timer has been set again for later."""

    timer: Timer
