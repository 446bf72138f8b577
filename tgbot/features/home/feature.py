"""Registers the home pages with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import GroupWelcomed
from tgbot.chat.routing import for_the_tapper, in_private
from tgbot.feature import Feature, Subscriber
from tgbot.features.home import announcements
from tgbot.features.home.buttons import HomeAction
from tgbot.features.home.handlers import games, pages, typed_commands, welcome

FEATURE = Feature(
    commands=[
        Command("start", HomeAction.START, Where.PRIVATE, 10),
        Command("games", HomeAction.GAMES, Where.PRIVATE, 40, help=Where.PRIVATE),
        Command("rules", HomeAction.RULES, Where.BOTH, 230),
        Command("help", HomeAction.HELP, Where.BOTH, 240),
        Command("privacy", HomeAction.PRIVACY, Where.PRIVATE, 250),
    ],
    steps={
        HomeAction.START: welcome.start,
        HomeAction.SKIP_LESSON: in_private(welcome.skip_lesson),
        HomeAction.GAMES: in_private(games.show),
        HomeAction.RULES: for_the_tapper(pages.rules),
        HomeAction.HELP: for_the_tapper(pages.help_page),
        HomeAction.PRIVACY: for_the_tapper(pages.privacy),
    },
    links=[HomeAction.GAMES, HomeAction.RULES, HomeAction.HELP, HomeAction.PRIVACY],
    typed=[typed_commands.obey],
    subscribers=[Subscriber(GroupWelcomed, announcements.welcome)],
)
