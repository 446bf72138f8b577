"""The card that confirms a resignation, and the live name shared by private confirm cards."""

from dataclasses import replace

from tgbot.games.screens.scene import Scene
from tgbot.rules.rating import FREE_EXITS_A_DAY
from tgbot.ui.language import Language
from tgbot.ui.payloads import Owner
from tgbot.ui.screen import Screen, confirm_card, lines
from tgbot.ui.taps import Action


def resignation(t: Language, scene: Scene, seat: int, *, is_free: bool) -> Screen:
    """The card that confirms resigning. `is_free` means that the player's rating is unaffected."""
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
    """The live name of a resignation card in a group or a panel."""
    return f"{game_id}-resign{seat}"
