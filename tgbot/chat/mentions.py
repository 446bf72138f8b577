"""The people that a command in a group names, by replying to them or by mentioning them."""

import re

from telegram import User

from tgbot.chat.access import as_guest
from tgbot.chat.context import STAND_IN_USERS, UpdateContext
from tgbot.rules.lobby import Guest
from tgbot.ui.language import tidy_name

_USERNAME = re.compile(r"(?<![A-Za-z0-9_])@([A-Za-z][A-Za-z0-9_]{3,31})(?![A-Za-z0-9_])")


def mentioned_in(context: UpdateContext) -> list[Guest]:
    message = context.incoming.message
    if message is None or context.private:
        return []
    replied_to = message.reply_to_message.from_user if message.reply_to_message else None
    users = filter(None, [replied_to, *(entity.user for entity in message.entities)])
    guests = [
        *(_guest(user) for user in users if not user.is_bot and user.id not in STAND_IN_USERS),
        *(Guest(username=name) for name in _USERNAME.findall(context.typed)),
    ]
    present = as_guest(context.user), Guest(username=context.work.bot_username)
    return [guest for guest in guests if not any(map(guest.is_same, present))]


def _guest(user: User) -> Guest:
    return Guest(user.id, tidy_name(user.full_name), user.username or "")
