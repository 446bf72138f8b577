"""The card that confirms /forgetme."""

from tgbot.features.forgetting.buttons import ForgetAction
from tgbot.ui.language import Language
from tgbot.ui.payloads import Owner
from tgbot.ui.screen import Screen, confirm_card
from tgbot.ui.taps import Tap


def forgetting(t: Language, user_id: int) -> Screen:
    confirmed = Tap(ForgetAction.FORGET_CONFIRMED).carrying(Owner(user_id))
    return confirm_card(t, t("forget.confirm"), t("button.forget_confirm"), confirmed, user_id)
