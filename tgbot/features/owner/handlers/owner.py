"""The owner's commands and buttons. To anyone else, and in a group, they do not exist."""

import re
from functools import wraps
from importlib.metadata import version

import psutil

from tgbot.chat.context import UpdateContext
from tgbot.chat.profiles import Group, User
from tgbot.chat.routing import Handler, Step, on_command
from tgbot.config.pasted import in_latin, tidy
from tgbot.features.owner import screens
from tgbot.features.owner.buttons import OwnerAction
from tgbot.features.owner.rules import OwnerReason
from tgbot.features.owner.service import bans, pause, usage
from tgbot.rules.clock import day_of
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.language import on_one_line
from tgbot.ui.notices import not_understood
from tgbot.ui.payloads import Owner
from tgbot.ui.taps import Tap

_MEGABYTE = 10**6


def is_owner(context: UpdateContext) -> bool:
    return context.private and context.sender_id in context.work.owner_ids


def for_owners(step: Step) -> Step:
    """Answer anyone else exactly as for a command or a button that the bot does not have."""

    @wraps(step)
    async def guarded(context: UpdateContext, tap: Tap) -> object:
        if is_owner(context):
            return await step(context, tap)
        if context.tap:
            raise Refusal(Reason.MALFORMED)
        if context.confidential:
            context.send(not_understood(context.t, context.t("typed.unknown")))
        return None

    return guarded


async def admin(context: UpdateContext, _: Tap) -> None:
    work = context.work
    used, health = await usage.usage(work), await work.store.health()
    paused = work.store.pause_in_force
    condition = screens.Condition(
        updates_waiting=max(health.updates_waiting - 1, 0),  # One is this update.
        messages_waiting=health.messages_waiting,
        backup_age=health.last_backup and max(work.now - health.last_backup, 0),
        redis_megabytes=health.memory.used // _MEGABYTE,
        redis_percent=health.memory.percent,
        own_megabytes=psutil.Process().memory_info().rss // _MEGABYTE,
        version=version("break-the-code"),
        is_emptied=health.is_emptied,
        pause_reason=paused.reason if paused else None,
    )
    context.send(screens.chart(context.t, used, day_of(work.now)))
    context.send(screens.card(context.t, used, condition))


async def offer_ban(context: UpdateContext, tap: Tap) -> None:
    context.send(screens.banning(context.t, Owner.decode(tap.detail).user_id, context.user.id))


async def ban(context: UpdateContext, tap: Tap) -> None:
    chat = Owner.decode(tap.detail).user_id if context.tap else _id_in(context.typed)
    is_known = bool(context.tap or await context.work.store.get(User if chat > 0 else Group, chat))
    await bans.ban(context.work, chat)
    context.replace(screens.ban_changed(context.t, chat, is_banned=True, is_known=is_known))


async def unban(context: UpdateContext, _: Tap) -> None:
    await bans.unban(context.work, chat := _id_in(context.typed))
    context.send(screens.ban_changed(context.t, chat, is_banned=False))


async def pause_all(usual: Step, context: UpdateContext, tap: Tap) -> None:
    if not is_owner(context):
        await usual(context, tap)
        return
    pause.pause(context.work, on_one_line(context.typed))
    context.notify("notice.bot_paused")


async def resume_all(usual: Step, context: UpdateContext, tap: Tap) -> None:
    if not is_owner(context):
        await usual(context, tap)
        return
    pause.resume(context.work)
    context.notify("notice.bot_resumed")


def commands() -> list[Handler]:
    """Not declared as `Command`s, which anyone can find in a menu or by typing their names."""
    steps = {"admin": admin, "ban": ban, "unban": unban}
    return [on_command(name, OwnerAction.ADMIN, for_owners(step)) for name, step in steps.items()]


def _id_in(text: str) -> int:
    """Typed from right to left, a group's minus sign can come last."""
    found = re.fullmatch(r"(-?)([1-9][0-9]{0,15})(-?)", in_latin(tidy(text)))
    if not found:
        raise Refusal(OwnerReason.BAD_ID)
    return -int(found[2]) if found[1] or found[3] else int(found[2])
