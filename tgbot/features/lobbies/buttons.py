"""Button actions for lobbies. Sent buttons never expire, so only add to these."""

from tgbot.ui.payloads import LevelChoice, OptionChoice, Unfolding
from tgbot.ui.taps import ButtonAction


class LobbyAction(ButtonAction):
    NEW_GAME = "new"
    JOIN = "join"
    LEAVE = "leave"
    BEGIN = "begin"
    SET_OPTION = "option", OptionChoice
    ADD_COMPUTER = "add", LevelChoice
    DROP_COMPUTER = "drop"
    FREE_SEATS = "free"
    CLOSE_LOBBY = "close"
    CLOSE_CONFIRMED = "close!"
    LOBBY = "lobby"
    LOBBY_OPTIONS = "options", Unfolding
    LOBBY_COMPUTERS = "levels", Unfolding
    REMATCH = "rematch"
