"""Prompts that ask for one thing, and are deleted once the user has done it."""

from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import PAGE_SECONDS, group_chat, remove, send_temporary
from tgbot.store.notes import Note
from tgbot.store.queues.messages import Removal
from tgbot.ui.screen import Screen


def ask_to_come(context: UpdateContext, prompt: Screen) -> None:
    """In a group, ask the sender to continue in the private chat."""
    if context.ephemeral or context.anonymous:
        context.send(prompt)
        return
    to = replace(context.destination.as_card(_card_of(context), repost=True), silent=True)
    send_temporary(context.work, to, prompt, PAGE_SECONDS)
    context.keep_note(Note.PROMPT, str(context.chat.id))


async def remove_used(context: UpdateContext) -> None:
    """Delete the prompts that this request has answered. Not called after a refusal."""
    # A confirm card is skipped: the action that it confirms replaces or deletes it.
    if (
        context.answers_a_question
        and context.tapped_message_id
        and not (context.tap and context.tap.confirms)
    ):
        context.remove_tapped()
    if context.private and context.command == "start" and (chat := await context.note(Note.PROMPT)):
        context.keep_note(Note.PROMPT, "")
        if chat.removeprefix("-").isdigit():
            group = group_chat(context.work, await context.work.group(int(chat)), None)
            remove(context.work, group, Removal(card=_card_of(context)))


def _card_of(context: UpdateContext) -> str:
    return f"prompt:{context.user.id}"
