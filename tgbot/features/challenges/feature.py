"""Registers challenges with the bot."""

from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.challenges import announcements, handlers, service
from tgbot.features.challenges.buttons import ChallengeAction
from tgbot.features.challenges.documents import Challenge
from tgbot.games.events import Dealt, GameEnded, Moved

FEATURE = Feature(
    steps={ChallengeAction.ACCEPT: handlers.accept_by_link},
    links=[ChallengeAction.ACCEPT],
    overrides={"start": handlers.start},
    inline_handlers=[handlers.handlers],
    subscribers=[Subscriber(event, announcements.follow) for event in (Dealt, Moved, GameEnded)],
    stored=[Stored(Challenge)],
    forgets=[Forgets(Challenge, service.forget, is_short_lived=True)],
)
