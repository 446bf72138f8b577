"""Button actions for tournaments. Sent buttons never expire, so only add to these."""

from tgbot.ui.payloads import OptionChoice, Owner, Page, Unfolding
from tgbot.ui.taps import ButtonAction


class TournamentAction(ButtonAction):
    TOURNAMENT = "tournament"
    SIGN_UP = "signup"
    WITHDRAW = "withdraw"
    WITHDRAW_CONFIRMED = "withdraw!", Owner
    TOURNAMENT_OPTIONS = "unfold", Unfolding
    SET_TOURNAMENT_OPTION = "choose", OptionChoice
    BEGIN_TOURNAMENT = "pair"
    STOP_TOURNAMENT = "stop"
    STOP_CONFIRMED = "stop!"
    STANDINGS = "standings", Page
