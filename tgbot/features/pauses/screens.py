"""What the group and the players are told of a pause."""

from tgbot.rules.clock import QuietHours
from tgbot.rules.player import Player
from tgbot.ui.language import Language
from tgbot.ui.names import player_name
from tgbot.ui.screen import Screen, lines, screen
from tgbot.ui.times import day_name


def headline(t: Language, by: Player | None, *, is_paused: bool) -> str:
    if by is None:
        return t("pause.ran_out")
    admin = player_name(t, by)
    return t("pause.paused", admin=admin) if is_paused else t("pause.resumed", admin=admin)


def for_the_group(t: Language, by: Player | None, until: int, quiet: QuietHours) -> Screen:
    last_day = day_name(t, quiet.local(until).date())
    more = t("pause.until", date=last_day) if until else t("pause.time_left")
    return screen(t, lines(headline(t, by, is_paused=bool(until)), more))
