"""Cards that say what is about to happen, for what cannot be undone."""

from dataclasses import replace

from tgbot.rules.lobby import Lobby
from tgbot.rules.player import Player
from tgbot.rules.rating import FREE_EXITS_A_DAY
from tgbot.screens.language import Language
from tgbot.screens.payloads import Owner
from tgbot.screens.scene import Heading, Scene, player_name
from tgbot.screens.screen import Screen, Style, last_row, lines, never_mind, screen
from tgbot.screens.taps import Action, Tap

LIVE_NAME = "confirm"
"""Of whichever of these cards is open in a private chat."""


def resignation(t: Language, scene: Scene, seat: int, *, is_free: bool) -> Screen:
    """`is_free` says that it leaves their rating as it is."""
    user_id = scene.players[seat].id
    confirmed = scene.tap(Action.RESIGN_CONFIRMED).carrying(Owner(user_id))
    warning = t("resign.confirm", player=scene.name(t, seat))
    cost = t("resign.free", limit=FREE_EXITS_A_DAY) if is_free else t("resign.is_a_loss")
    text = lines(
        scene.heading.title(t),
        t("daily.give_up") if scene.heading.day else warning,
        cost if scene.rated else None,
    )
    card = _card(t, text, t("button.resign_confirm"), confirmed, user_id)
    return replace(card, live=resignation_name(scene.heading.id, seat))


def resignation_name(game_id: str, seat: int) -> str:
    """The live name of such a card in a group or a panel."""
    return f"{game_id}-resign{seat}"


def closing(t: Language, heading: Heading, lobby: Lobby, user_id: int) -> Screen:
    others = t.listing(player_name(t, p, lobby.everyone) for p in lobby.people_besides(user_id))
    warning = others and t("lobby.ends_for", players=others)
    text = lines(heading.title(t), t("lobby.confirm_close"), warning)
    confirmed = Tap(Action.CLOSE_CONFIRMED, heading.id)
    return _card(t, text, t("button.close_confirm"), confirmed, user_id)


def forgetting(t: Language, user_id: int) -> Screen:
    confirmed = Tap(Action.FORGET_CONFIRMED).carrying(Owner(user_id))
    return _card(t, t("forget.confirm"), t("button.forget_confirm"), confirmed, user_id)


def withdrawal(t: Language, contest_id: str, player: Player) -> Screen:
    confirmed = Tap(Action.WITHDRAW_CONFIRMED, contest_id).carrying(Owner(player.id))
    text = t("tournament.confirm_withdrawal", player=player_name(t, player))
    return _card(t, text, t("button.withdraw_confirm"), confirmed, player.id)


def stopping(t: Language, contest_id: str, user_id: int, *, has_begun: bool) -> Screen:
    text = t("tournament.confirm_stop") if has_begun else t("tournament.confirm_drop")
    return _card(t, text, t("button.stop_confirm"), Tap(Action.STOP_CONFIRMED, contest_id), user_id)


def _card(t: Language, text: str, label: str, confirmed: Tap, user_id: int) -> Screen:
    row = last_row(label, confirmed, Style.DANGER, never_mind(t, user_id))
    return screen(t, text, keyboard=[row])
