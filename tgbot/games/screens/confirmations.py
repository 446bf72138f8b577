"""Cards that say what is about to happen, for what cannot be undone."""

from dataclasses import replace

from tgbot.games.screens.scene import Scene
from tgbot.rules.rating import FREE_EXITS_A_DAY
from tgbot.ui.language import Language
from tgbot.ui.payloads import Owner
from tgbot.ui.screen import Screen, confirm_card, lines
from tgbot.ui.taps import Action

LIVE_NAME = "confirm"
"""Of whichever of these cards is open in a private chat."""


def resignation(t: Language, scene: Scene, seat: int, *, is_free: bool) -> Screen:
    """`is_free` says that it leaves their rating as it is."""
    user_id = scene.players[seat].id
    confirmed = scene.tap(Action.RESIGN_CONFIRMED).carrying(Owner(user_id))
    warning = scene.text(t, "resign.confirm", player=scene.name(t, seat))
    cost = t("resign.free", limit=FREE_EXITS_A_DAY) if is_free else t("resign.is_a_loss")
    text = lines(
        scene.heading.title(t),
        warning,
        cost if scene.rated else None,
    )
    card = confirm_card(t, text, t("button.resign_confirm"), confirmed, user_id)
    return replace(card, live=resignation_name(scene.heading.id, seat))


def resignation_name(game_id: str, seat: int) -> str:
    """The live name of such a card in a group or a panel."""
    return f"{game_id}-resign{seat}"
