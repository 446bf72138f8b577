"""Short ways to declare handlers, and the guards that many of them share."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any

from telegram import Update
from telegram.ext import BaseHandler, CallbackQueryHandler, CommandHandler, filters

from tgbot.chat.access import person
from tgbot.chat.context import UpdateContext
from tgbot.chat.prompts import ask_to_come
from tgbot.feature import Feature
from tgbot.ui.notices import to_private
from tgbot.ui.taps import Action, ButtonAction, Tap, read_tap

Step = Callable[[UpdateContext, Tap], Awaitable[object]]
"""Handles a tap, or the command or deep link that means the same. May return a wizard's state."""
Handler = BaseHandler[Update, UpdateContext, object]


def callback(
    step: Step, action: ButtonAction
) -> Callable[[Update, UpdateContext], Coroutine[Any, Any, object]]:
    async def call(_: Update, context: UpdateContext) -> object:
        return await step(context, context.tap or Tap(action))

    return call


def on_tap(action: ButtonAction, step: Step) -> Handler:
    def fits(data: object) -> bool:
        tap = read_tap(str(data))
        return tap is not None and tap.action is action

    return CallbackQueryHandler(callback(step, action), pattern=fits)


def on_command(name: str, action: ButtonAction, step: Step) -> Handler:
    return CommandHandler(name, callback(step, action), filters=filters.UpdateType.MESSAGE)


def handlers_of(features: Feature) -> list[Handler]:
    """The features' own handlers, then one for all button steps, then one for each command."""

    def has_a_step(data: object) -> bool:
        tap = read_tap(str(data))
        return tap is not None and tap.action in features.steps

    async def run_step(_: Update, context: UpdateContext) -> object:
        assert context.tap is not None
        return await features.steps[context.tap.action](context, context.tap)

    commands = {command.name: command.action for command in features.commands}
    return [
        *(handler for make in features.handlers for handler in make()),
        CallbackQueryHandler(run_step, pattern=has_a_step),
        *(on_command(name, action, features.steps[action]) for name, action in commands.items()),
    ]


def in_private(step: Step) -> Step:
    """Guard a step that needs the private chat: in a group, link to that chat instead."""

    @wraps(step)
    async def guarded(context: UpdateContext, tap: Tap) -> object:
        if context.private:
            return await step(context, tap)
        url = _link_to(context, tap)
        if context.tap:
            context.answer.url = url
        else:
            ask_to_come(context, to_private(context.t, url))
        return None

    return guarded


def confidentially(step: Step) -> Step:
    """Guard a step that shows secrets: in a group, a tap gets a panel and a command a link."""

    @wraps(step)
    async def guarded(context: UpdateContext, tap: Tap) -> object:
        return await (step if context.confidential else in_private(step))(context, tap)

    return for_the_tapper(guarded)


def for_the_tapper(step: Step) -> Step:
    """Guard a page that is no secret but would clutter a group: a tap there gets it in a panel."""

    @wraps(step)
    async def guarded(context: UpdateContext, tap: Tap) -> object:
        if context.tap and not context.confidential:
            context.turn_ephemeral(_link_to(context, tap))
        return await step(context, tap)

    return guarded


def _link_to(context: UpdateContext, tap: Tap) -> str:
    action = tap.action if tap.action in context.work.features.links else Action.OPEN
    return Tap(action, tap.game).link(context.work.bot_username)


def by_a_person(step: Step) -> Step:
    """Guard a step that must know who is acting: refuse anonymous messages."""

    @wraps(step)
    async def guarded(context: UpdateContext, tap: Tap) -> object:
        person(context)
        return await step(context, tap)

    return guarded
