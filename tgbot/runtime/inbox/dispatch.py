"""Handing an update to the first handler that wants it."""

from contextlib import suppress

from telegram import BotCommandScopeChat
from telegram.error import TelegramError

from tgbot.chat import prompts
from tgbot.chat.commands import Where, command_menu
from tgbot.chat.context import App, UpdateContext, keys_to_load
from tgbot.chat.groups import note_presence
from tgbot.chat.members import LOOKUP_SECONDS
from tgbot.chat.routing import handlers_of
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.feature import Feature
from tgbot.games.documents.match import Match
from tgbot.games.handlers.typed import edits
from tgbot.games.service import groups
from tgbot.rules.refusal import Reason, Refusal
from tgbot.runtime.app_context import AppContext
from tgbot.store.notes import Note
from tgbot.store.queues.timeline import Arrival
from tgbot.ui.language import DEFAULT_LANGUAGE
from tgbot.ui.notices import not_understood
from tgbot.ui.taps import Tap, read_tap

_IN_A_CHAT, _INLINE = 0, 1


def add_handlers(application: App, features: Feature) -> None:
    inline = [handler for make in features.inline_handlers for handler in make()]
    application.add_handlers({_IN_A_CHAT: handlers_of(features), _INLINE: inline})


async def dispatch(context: UpdateContext) -> None:
    """Like `Application.process_update`, but a failure reaches the caller, who can try again."""
    if context.is_edit and not await edits.original_of(context):
        return  # Store nothing about its sender, who may have asked to be forgotten.
    keys = _keys_for(context.work, context.sender_id, context.chat.id, context.tap)
    await context.work.store.prefetch(keys)
    await context.load()
    if not await _is_admitted(context):
        context.work.store.discard()
        return
    await _note_group_request(context)
    try:
        await _route(context)
        # Checked last, so that a late tap gets the handler's more exact refusal if there is one.
        if context.lacks_button:
            raise Refusal(Reason.STALE)
        await prompts.remove_used(context)
    except Refusal as refusal:
        await context.start_over()
        await _is_admitted(context)
        await _note_group_request(context)
        context.refuse(refusal)
    if context.menu_is_outdated:
        await _renew_menu(context)


def first_reads(app: AppContext, arrival: Arrival) -> tuple[str, ...]:
    """For a tap, the keys that `dispatch` will read first. A wizard step needs no others."""
    match arrival.job.update:
        case {"callback_query": {"from": {"id": int(sender_id)}, "data": str(data)}}:
            work = app.new_work()
            return work.store.unread_among(_keys_for(work, sender_id, arrival.chat, read_tap(data)))
    return ()


def _keys_for(work: UnitOfWork, sender_id: int, chat: int, tap: Tap | None) -> list[str]:
    keys = keys_to_load(sender_id, chat)
    for gate in work.features.gates:
        keys += gate.keys(work, sender_id, chat)
    return [*keys, Match.key_of(tap.game)] if tap and tap.game else keys


async def _is_admitted(context: UpdateContext) -> bool:
    for gate in context.work.features.gates:
        if not await gate.admits(context):
            return False
    return True


async def _note_group_request(context: UpdateContext) -> None:
    if context.group and context.is_request:
        await groups.retry(context.work, context.group)
        if not context.anonymous:
            note_presence(context.work, context.group, context.user.id)
        store = context.work.store
        context.changes_before_handler, context.replies_before_handler = store.size, store.replies


async def _route(context: UpdateContext) -> None:
    update = context.incoming
    application: App = context.application
    # Checked first, because the library lets a tap without data through to any handler.
    if update.callback_query and context.tap is None:
        raise Refusal(Reason.MALFORMED)
    for handler in application.handlers.get(_INLINE if context.inline else _IN_A_CHAT, ()):
        check = handler.check_update(update)
        if check is not None and check is not False:
            await handler.handle_update(update, application, check, context)
            return
    if context.inline:
        raise Refusal(Reason.MALFORMED)
    if context.confidential and update.message:
        if album := update.message.media_group_id:  # Each of its pictures comes as a message.
            if album == await context.note(Note.ALBUM):
                return
            context.keep_note(Note.ALBUM, album)
        context.send(not_understood(context.t, context.t("typed.unknown")))


async def _renew_menu(context: UpdateContext) -> None:
    """Set the chat's command menu in its language. The default language needs no own menu."""
    scope = BotCommandScopeChat(context.group.id if context.group else context.user.id)
    where = Where.PRIVATE if context.private else Where.GROUP
    with suppress(TelegramError):  # A failure to set the menu must not fail the update.
        if context.t.code == DEFAULT_LANGUAGE:
            await context.bot.delete_my_commands(scope, read_timeout=LOOKUP_SECONDS)
        else:
            menu = command_menu(context.t, context.work.features.commands, where)
            commands = [(each["command"], each["description"]) for each in menu]
            await context.bot.set_my_commands(commands, scope, read_timeout=LOOKUP_SECONDS)
