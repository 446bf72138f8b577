"""Registers /forgetme with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import TimerFailed, UserForgotten, UserRestored
from tgbot.chat.forgetting_queue import ForgettingQueue
from tgbot.chat.routing import in_private
from tgbot.feature import Feature, Stored, Subscriber
from tgbot.features.forgetting import announcements, handlers, service
from tgbot.features.forgetting.buttons import ForgetAction

FEATURE = Feature(
    commands=[Command("forgetme", ForgetAction.FORGET, Where.PRIVATE, 260)],
    steps={
        ForgetAction.FORGET: in_private(handlers.offer),
        ForgetAction.FORGET_CONFIRMED: in_private(handlers.confirm),
    },
    links=[ForgetAction.FORGET],
    subscribers=[
        Subscriber(UserForgotten, announcements.user_forgotten),
        Subscriber(UserRestored, service.forget_again),
        Subscriber(TimerFailed, service.step_over),
    ],
    timers={service.FORGETTING: service.take_a_step},
    stored=[Stored(ForgettingQueue, service.timers_of)],
)
