"""Registers /settings and /language with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.feature import Feature
from tgbot.features.settings.buttons import SettingsAction
from tgbot.features.settings.handlers import language, menu

FEATURE = Feature(
    commands=[
        Command("settings", SettingsAction.SETTINGS, Where.BOTH, 200),
        Command("language", SettingsAction.LANGUAGE, Where.BOTH, 210),
    ],
    steps={SettingsAction.SETTINGS: menu.open_menu, SettingsAction.LANGUAGE: language.choose},
    handlers=[menu.handlers],
    typed=[menu.take_typed_zone],
)
