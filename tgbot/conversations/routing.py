"""Short ways to declare handlers, and the guards that many of them share."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any

from telegram import Update
from telegram.ext import BaseHandler, CallbackQueryHandler, CommandHandler, filters

from tgbot.conversations.prompts import ask_to_come
from tgbot.conversations.visit import Visit
from tgbot.play.access import person
from tgbot.screens import news
from tgbot.screens.commands import LINKED, names_of
from tgbot.screens.taps import Action, Tap, read_tap

Step = Callable[[Visit, Tap], Awaitable[object]]
"""Handles a tap, or the command or deep link that means the same. May return a wizard's state."""
Handler = BaseHandler[Update, Visit, object]


def callback(step: Step, action: Action) -> Callable[[Update, Visit], Coroutine[Any, Any, object]]:
    async def call(_: Update, visit: Visit) -> object:
        return await step(visit, visit.tap or Tap(action))

    return call


def on_tap(action: Action, step: Step) -> Handler:
    def fits(data: object) -> bool:
        tap = read_tap(str(data))
        return tap is not None and tap.action is action

    return CallbackQueryHandler(callback(step, action), pattern=fits)


def on_command(
    name: str, action: Action, step: Step, where: filters.BaseFilter = filters.ALL
) -> Handler:
    return CommandHandler(name, callback(step, action), filters=filters.UpdateType.MESSAGE & where)


def on_commands(action: Action, step: Step) -> list[Handler]:
    """Whichever commands the table has for this action."""
    return [on_command(name, action, step) for name in names_of(action)]


def in_private(step: Step) -> Step:
    """For steps that need the private chat: in a group, lead there instead."""

    @wraps(step)
    async def guarded(visit: Visit, tap: Tap) -> object:
        if visit.private:
            return await step(visit, tap)
        url = _link_to(visit, tap)
        if visit.tap:
            visit.answer.url = url
        else:
            ask_to_come(visit, news.to_private(visit.t, url))
        return None

    return guarded


def confidentially(step: Step) -> Step:
    """For steps that show secrets: a tap in a group gets them in an ephemeral message."""

    @wraps(step)
    async def guarded(visit: Visit, tap: Tap) -> object:
        return await (step if visit.confidential else in_private(step))(visit, tap)

    return for_the_tapper(guarded)


def for_the_tapper(step: Step) -> Step:
    """For pages that anyone may see, but that a tap must not post to a whole group."""

    @wraps(step)
    async def guarded(visit: Visit, tap: Tap) -> object:
        if visit.tap and not visit.confidential:
            visit.turn_ephemeral(_link_to(visit, tap))
        return await step(visit, tap)

    return guarded


def _link_to(visit: Visit, tap: Tap) -> str:
    action = tap.action if tap.action in LINKED else Action.OPEN
    return Tap(action, tap.game).link(visit.work.bot_username)


def by_a_person(step: Step) -> Step:
    """For steps that need to know who is acting, which an anonymous message does not tell."""

    @wraps(step)
    async def guarded(visit: Visit, tap: Tap) -> object:
        person(visit)
        return await step(visit, tap)

    return guarded
