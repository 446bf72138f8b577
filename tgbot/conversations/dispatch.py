"""Handing an update to the first handler that wants it."""

from tgbot.conversations import edits, inline, language, prompts, routes
from tgbot.conversations.visit import App, Visit
from tgbot.play import groups
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import pages
from tgbot.store.notes import Note

_IN_A_CHAT, _INLINE = 0, 1


def add_handlers(application: App) -> None:
    application.add_handlers({_IN_A_CHAT: routes.handlers(), _INLINE: inline.handlers()})


async def dispatch(visit: Visit) -> None:
    """Like `Application.process_update`, but a failure reaches the caller, who can try again."""
    if visit.is_edit and not await edits.original_of(visit):
        return  # Before anything is stored of its sender, who may have asked to be forgotten.
    await visit.load()
    await _note_group_request(visit)
    try:
        await _route(visit)
        # Checked last, so that a late tap hears the handler's more exact reason if there is one.
        if visit.lacks_button:
            raise Refusal(Reason.STALE)
        await prompts.remove_used(visit)
    except Refusal as refusal:
        await visit.start_over()
        await _note_group_request(visit)
        visit.refuse(refusal.reason)
    if visit.menu_is_outdated:
        await language.renew_menu(visit)


async def _note_group_request(visit: Visit) -> None:
    if visit.group and visit.is_request:
        await groups.retry(visit.work, visit.group)
        if not visit.anonymous:
            visit.work.store.note_presence(visit.group.lane, visit.user.id)
        store = visit.work.store
        visit.unasked_changes, visit.unasked_replies = store.size, store.replies


async def _route(visit: Visit) -> None:
    update = visit.event
    application: App = visit.application
    # Checked first, because the library lets a tap without data through to any handler.
    if update.callback_query and visit.tap is None:
        raise Refusal(Reason.MALFORMED)
    for handler in application.handlers[_INLINE if visit.inline else _IN_A_CHAT]:
        check = handler.check_update(update)
        if check is not None and check is not False:
            await handler.handle_update(update, application, check, visit)
            return
    if visit.inline:
        raise Refusal(Reason.MALFORMED)
    if visit.confidential and update.message:
        if album := update.message.media_group_id:  # Each of its pictures comes as a message.
            if album == await visit.note(Note.ALBUM):
                return
            visit.keep_note(Note.ALBUM, album)
        visit.send(pages.not_understood(visit.t, visit.t("typed.unknown")))
