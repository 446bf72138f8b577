"""What all the installed features declare between them."""

from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.rules.refusal import RefusalReason
from tgbot.ui.taps import ButtonAction

ACTIONS = {action for kind in ButtonAction.__subclasses__() for action in kind}
REASONS = {reason for kind in RefusalReason.__subclasses__() for reason in kind}
MODES = Match.__subclasses__()
COMMANDS = tuple(FEATURES.commands)
