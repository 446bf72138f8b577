"""Registers /pause and /resume with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.profiles import Group
from tgbot.feature import Feature, Stored, Subscriber
from tgbot.features.pauses import announcements, handlers, service
from tgbot.features.pauses.buttons import PauseAction
from tgbot.features.pauses.events import ClocksSwitched

FEATURE = Feature(
    commands=[
        Command("pause", PauseAction.PAUSE, Where.GROUP, 174),
        Command("resume", PauseAction.RESUME, Where.GROUP, 176),
    ],
    steps={PauseAction.PAUSE: handlers.pause, PauseAction.RESUME: handlers.resume},
    subscribers=[Subscriber(ClocksSwitched, announcements.change)],
    timers={service.PAUSE: service.run_out},
    stored=[Stored(Group, service.timers_of)],
)
