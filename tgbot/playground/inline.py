"""Inline mode: a user's query, the bot's answer, and sending the chosen result."""

import secrets

from tgbot.playground.content import Json, keyboard_of, text_of
from tgbot.playground.errors import bad_request
from tgbot.playground.state import Chat, InlineMessage, Person, State
from tgbot.playground.world import Query, World

MAX_RESULTS, MAX_ID_BYTES = 50, 64
ANSWER_WITHIN_SECONDS = 10
USUAL_CACHE_SECONDS = 300
MESSAGES_KEPT = 1000
_EVERYONE = 0


def ask(world: World, person: Person, text: str = "") -> Query:
    """Make an inline query. A cached answer, even another user's, bypasses the bot."""
    if not world.has_inline_mode:
        raise ValueError("Inline mode is off.")
    for user in (person.id, _EVERYONE):
        until, cached = world.inline_cache.get((user, text), (0, {}))
        if world.now() < until:
            query = Query(world.now(), {}, cached)
            query.answered.set()
            return query
    return world.ask("inline_query", person, query=text, offset="")


def answer(world: World, call: Json) -> bool:
    results = call["results"]
    if len(results) > MAX_RESULTS:
        raise bad_request("RESULTS_TOO_MUCH")
    if len({result["id"] for result in results}) < len(results):
        raise bad_request("RESULT_ID_DUPLICATE")
    for result in results:
        if not 1 <= len(result["id"].encode()) <= MAX_ID_BYTES:
            raise bad_request("RESULT_ID_INVALID")
        _content_of(result)
    query = world.queries.pop(str(call["inline_query_id"]), None)
    if query is None or world.now() - query.made_at > ANSWER_WITHIN_SECONDS:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    asked = query.update["inline_query"]
    user = asked["from"]["id"] if call.get("is_personal") else _EVERYONE
    until = world.now() + call.get("cache_time", USUAL_CACHE_SECONDS)
    world.inline_cache[user, asked["query"]] = until, call
    query.answer = call
    query.answered.set()
    return True


def send(world: World, person: Person, chat: Chat, result: Json) -> Json:
    """Post the chosen result. The bot gets an update for it only in a chat that it is in."""
    message = chat.post(world.now(), person.to_json(), via_bot=world.bot, **_content_of(result))
    sent = world.state.inline_messages
    sent[secrets.token_urlsafe(20)] = InlineMessage(chat.id, message["message_id"])
    if len(sent) > MESSAGES_KEPT:
        del sent[next(iter(sent))]
    world.changed(chat)
    if chat.id == person.id or chat.members.get(world.bot["id"]) in ("member", "administrator"):
        world.updates.add("message", message)
    return message


def message_named(state: State, call: Json) -> tuple[Chat, Json]:
    place = state.inline_messages.get(call["inline_message_id"])
    if place is None or place.message not in state.chats[place.chat].messages:
        raise bad_request("MESSAGE_ID_INVALID")
    return state.chats[place.chat], state.chats[place.chat].messages[place.message]


def _content_of(result: Json) -> Json:
    content = result["input_message_content"]
    return text_of(content | {"text": content["message_text"]}) | keyboard_of(result)
