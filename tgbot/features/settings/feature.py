"""Registers /settings and /language with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.routing import in_private
from tgbot.feature import Feature, Subscriber
from tgbot.features.settings import announcements
from tgbot.features.settings.buttons import SettingsAction
from tgbot.features.settings.handlers import language, menu
from tgbot.games.announcements.pages import PlayerPage

FEATURE = Feature(
    commands=[
        Command("settings", SettingsAction.SETTINGS, Where.BOTH, 200),
        Command("language", SettingsAction.LANGUAGE, Where.BOTH, 210),
    ],
    steps={
        SettingsAction.SETTINGS: menu.open_menu,
        SettingsAction.LANGUAGE: language.choose,
        SettingsAction.IN_IRAN: in_private(menu.choose_iran),
    },
    handlers=[menu.handlers],
    subscribers=[Subscriber(PlayerPage, announcements.on_player_page)],
    typed=[menu.take_typed_zone],
)
