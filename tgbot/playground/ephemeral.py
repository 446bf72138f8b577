"""Ephemeral messages: who may receive one, and looking one up by id."""

from tgbot.playground.content import Json
from tgbot.playground.errors import bad_request
from tgbot.playground.state import Chat, Ephemeral
from tgbot.playground.world import World

SEND_WITHIN_SECONDS = 15


def receiver_of(world: World, chat: Chat, parameters: Json) -> Json:
    """The receiver: a member who has just tapped or, if the bot is an admin, any member."""
    person = world.state.people.get(parameters["receiver_user_id"])
    if person is None or chat.members.get(person.id, "left") in ("left", "kicked"):
        raise bad_request("USER_NOT_PARTICIPANT")
    if chat.members.get(world.bot["id"]) != "administrator":
        query = world.taps.get(parameters.get("callback_query_id", ""))
        if query is None or world.now() - query.made_at > SEND_WITHIN_SECONDS:
            raise bad_request("query is too old and response timeout expired")
        tap = query.update["callback_query"]
        if (tap["from"]["id"], tap["message"]["chat"]["id"]) != (person.id, chat.id):
            raise bad_request("QUERY_ID_INVALID")
    return person.to_json()


def named_in(call: Json, chat: Chat) -> Ephemeral:
    found = chat.find_ephemeral(call["receiver_user_id"], call["ephemeral_message_id"])
    if found is None or not found.message["from"]["is_bot"]:
        raise bad_request("message not found")
    return found
