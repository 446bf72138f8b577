"""Handing an update to the first handler that wants it."""

from tgbot.conversations import routes
from tgbot.conversations.visit import App, Visit
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import pages


def add_handlers(application: App) -> None:
    application.add_handlers(routes.handlers())


async def dispatch(visit: Visit) -> None:
    """Like `Application.process_update`, but a failure reaches the caller, who can try again."""
    await visit.load()
    try:
        await _route(visit)
    except Refusal as refusal:
        await visit.start_over()
        visit.refuse(refusal.reason)


async def _route(visit: Visit) -> None:
    update = visit.event
    application: App = visit.application
    # Checked first, because the library lets a tap without data through to any handler.
    if update.callback_query and visit.tap is None:
        raise Refusal(Reason.MALFORMED)
    for handler in application.handlers[0]:
        check = handler.check_update(update)
        if check is not None and check is not False:
            await handler.handle_update(update, application, check, visit)
            return
    if visit.private and update.message:
        visit.send(pages.not_understood(visit.t, visit.t("typed.unknown")))
