"""Handing an update to the first handler that wants it."""

from tgbot.conversations import inline, routes
from tgbot.conversations.visit import App, Visit
from tgbot.play import groups
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import pages

_IN_A_CHAT, _INLINE = 0, 1


def add_handlers(application: App) -> None:
    application.add_handlers({_IN_A_CHAT: routes.handlers(), _INLINE: inline.handlers()})


async def dispatch(visit: Visit) -> None:
    """Like `Application.process_update`, but a failure reaches the caller, who can try again."""
    await visit.load()
    await _retry_group(visit)
    try:
        await _route(visit)
    except Refusal as refusal:
        await visit.start_over()
        await _retry_group(visit)
        visit.refuse(refusal.reason)


async def _retry_group(visit: Visit) -> None:
    if visit.group and visit.is_request:
        await groups.retry(visit.work, visit.group)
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
        visit.send(pages.not_understood(visit.t, visit.t("typed.unknown")))
