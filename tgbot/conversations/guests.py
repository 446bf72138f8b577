"""Whom a command in a group names: by replying to them, or by mentioning them."""

import re

from telegram import User

from tgbot.conversations.visit import STAND_IN_USERS, Visit
from tgbot.play.access import as_guest
from tgbot.rules.lobby import Guest
from tgbot.screens.language import tidy_name

_USERNAME = re.compile(r"(?<![A-Za-z0-9_])@([A-Za-z][A-Za-z0-9_]{3,31})(?![A-Za-z0-9_])")


def named_in(visit: Visit) -> list[Guest]:
    message = visit.event.message
    if message is None or visit.private:
        return []
    replied_to = message.reply_to_message.from_user if message.reply_to_message else None
    users = filter(None, [replied_to, *(entity.user for entity in message.entities)])
    guests = [
        *(_guest(user) for user in users if not user.is_bot and user.id not in STAND_IN_USERS),
        *(Guest(username=name) for name in _USERNAME.findall(visit.typed)),
    ]
    present = as_guest(visit.user), Guest(username=visit.work.bot_username)
    return [guest for guest in guests if not any(map(guest.is_same, present))]


def _guest(user: User) -> Guest:
    return Guest(user.id, tidy_name(user.full_name), user.username or "")
