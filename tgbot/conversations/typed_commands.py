"""In private, the name of a command or a button does what that would."""

from collections.abc import Mapping

from telegram import Message
from telegram.ext import MessageHandler, filters

from tgbot.conversations import cancel
from tgbot.conversations.routing import Handler, Step, callback
from tgbot.conversations.typed.commands import named_by
from tgbot.conversations.visit import Visit
from tgbot.rules.modes import Sequel
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.taps import Action, Tap

_ABOUT_THE_LAST_GAME = (Action.REVIEW, Action.REMATCH)


class _NamesACommand(filters.MessageFilter):
    def filter(self, message: Message) -> bool:
        return named_by(message.text or "") is not None


def handler(steps: Mapping[Action, Step]) -> Handler:
    async def obey(visit: Visit, _: Tap) -> None:
        named = named_by(visit.typed)
        tap, visit.typed = named.tap if named else None, ""
        if tap is None:
            visit.notify("typed.tap_it")
        elif tap.action is Action.DISMISS:
            if not await cancel.dismiss_unfinished(visit):
                visit.notify("notice.dismissed")
        elif tap.action not in _ABOUT_THE_LAST_GAME:
            await steps[tap.action](visit, tap)
        elif visit.user.last_game:
            last = await visit.work.match(visit.user.last_game)
            if tap.action is Action.REMATCH and last.traits.sequel is not Sequel.REMATCH:
                visit.notify("typed.no_rematch")
            else:
                await steps[tap.action](visit, tap._replace(game=last.id))
        else:
            raise Refusal(Reason.STILL_RUNNING if visit.user.games else Reason.NO_GAME)

    words = filters.UpdateType.MESSAGE & filters.ChatType.PRIVATE & filters.TEXT & ~filters.COMMAND
    return MessageHandler(words & _NamesACommand(), callback(obey, Action.HELP))
