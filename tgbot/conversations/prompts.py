"""Messages that ask for one thing, and go once they have it."""

from dataclasses import replace

from tgbot.announcements.destinations import PAGE_SECONDS, group_chat, send_in_passing
from tgbot.announcements.removals import remove
from tgbot.conversations.visit import Visit
from tgbot.screens.screen import Screen
from tgbot.store.notes import Note
from tgbot.store.queues import Removal


def ask_to_come(visit: Visit, prompt: Screen) -> None:
    """In a group: ask the sender to go on in the private chat."""
    if visit.ephemeral or visit.anonymous:
        visit.send(prompt)
        return
    to = replace(visit.destination.as_card(_card_of(visit), repost=True), silent=True)
    send_in_passing(visit.work, to, prompt, PAGE_SECONDS)
    visit.keep_note(Note.PROMPT, str(visit.chat.id))


async def remove_used(visit: Visit) -> None:
    """After any request that was not refused."""
    # A card with ✅ is replaced or removed by what it confirms.
    if (
        visit.answers_a_question
        and visit.tapped_message_id
        and not (visit.tap and visit.tap.confirms)
    ):
        visit.remove_tapped()
    if visit.private and visit.command == "start" and (chat := await visit.note(Note.PROMPT)):
        visit.keep_note(Note.PROMPT, "")
        if chat.removeprefix("-").isdigit():
            group = group_chat(visit.work, await visit.work.group(int(chat)), None)
            remove(visit.work, group, Removal(card=_card_of(visit)))


def _card_of(visit: Visit) -> str:
    return f"prompt:{visit.user.id}"
