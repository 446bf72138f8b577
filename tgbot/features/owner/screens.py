"""The owner's card, and the screens of ids, bans and reports."""

from dataclasses import dataclass
from datetime import date

from tgbot.features.owner.buttons import OwnerAction
from tgbot.features.owner.rules import DAYS, WEEK, Count, Usage
from tgbot.rules.clock import ONE_DAY
from tgbot.rules.player import Player
from tgbot.ui.language import END_ISOLATE, ISOLATE, Language, isolated
from tgbot.ui.names import shown_name
from tgbot.ui.payloads import Owner
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Screen, Style, button, last_row, lines, menu_row, never_mind, screen
from tgbot.ui.taps import Tap
from tgbot.ui.times import day_name, duration


@dataclass(frozen=True, slots=True)
class Condition:
    """How the bot is doing."""

    updates_waiting: int
    messages_waiting: int
    backup_age: float | None
    redis_megabytes: int
    redis_percent: int
    own_megabytes: int
    version: str
    is_emptied: bool
    pause_reason: str | None
    """None unless every clock is paused."""


def chart(t: Language, usage: Usage, today: date) -> Screen:
    days = (
        Row(day_name(t, today - back * ONE_DAY) if back % WEEK == 0 else "", (day[Count.PLAYERS],))
        for back, day in reversed(list(enumerate(usage.days)))
    )
    picture = Picture(PictureKind.BARS, t.code, t("picture.players"), tuple(days))
    rows = (
        t(
            "admin.active",
            period=period,
            players=usage.total(Count.LAST_SEEN_PLAYERS, days=slice(length)),
            groups=usage.total(Count.LAST_SEEN_GROUPS, days=slice(length)),
        )
        for period, length in (
            (t("admin.today"), 1),
            *((t("admin.days", count=length), length) for length in (WEEK, DAYS)),
        )
    )
    return screen(t, lines(t("admin.active_title"), *rows), picture=picture)


def card(t: Language, usage: Usage, condition: Condition) -> Screen:
    games = [_games(t, usage, mode) for mode in usage.modes]
    earlier = slice(WEEK, DAYS)
    return screen(
        t,
        lines(t("admin.games_title", days=DAYS), *games or [t("admin.no_games")]),
        lines(
            t("admin.first_games", share=_share(t, usage, Count.FIRST_GAMES, Count.NEWCOMERS)),
            t("admin.returns", share=_share(t, usage, Count.RETURNS, Count.NEWCOMERS, earlier)),
            t("admin.typed", share=_share(t, usage, Count.NOT_UNDERSTOOD, Count.TYPED)),
        ),
        _health(t, condition),
        t("admin.commands"),
        keyboard=[[button(t("button.refresh"), Tap(OwnerAction.ADMIN))]],
    )


def ids(t: Language, user_id: int | None, chat: int) -> Screen:
    own = t("id.own", id=_id(user_id)) if user_id else None
    return screen(
        t,
        lines(own, t("id.chat", id=_id(chat))),
        keyboard=[menu_row(t, "help")] if chat > 0 else [],
    )


def reporting(
    t: Language, game_id: str, stranger: Player, user_id: int, *, has_owner: bool
) -> Screen:
    confirmed = Tap(OwnerAction.REPORT_CONFIRMED, game_id)
    row = last_row(t("button.report_confirm"), confirmed, Style.DANGER, never_mind(t, user_id))
    return screen(
        t,
        t("report.confirm", player=shown_name(t, stranger.name)),
        t("report.to_owner") if has_owner else None,
        keyboard=[row],
    )


def report(t: Language, player: Player, by: Player) -> Screen:
    ban = button(t("button.ban"), Tap(OwnerAction.BAN).carrying(Owner(player.id)))
    text = t("report.text", player=_named(t, player), reporter=_named(t, by))
    return screen(t, text, keyboard=[[ban], [button(t("button.admin"), Tap(OwnerAction.ADMIN))]])


def banning(t: Language, user_id: int, owner_id: int) -> Screen:
    confirmed = Tap(OwnerAction.BAN_CONFIRMED).carrying(Owner(user_id))
    row = last_row(t("button.ban_confirm"), confirmed, Style.DANGER, never_mind(t, owner_id))
    return screen(t, t("ban.confirm", id=_id(user_id)), keyboard=[row])


def ban_changed(t: Language, chat: int, *, is_banned: bool, is_known: bool = True) -> Screen:
    text = t("ban.done", id=_id(chat)) if is_banned else t("ban.lifted", id=_id(chat))
    doubt = None if is_known else t("ban.unknown")
    return screen(t, text, doubt, keyboard=[[button(t("button.admin"), Tap(OwnerAction.ADMIN))]])


def you_are_banned(t: Language, *, is_group: bool) -> Screen:
    return screen(t, t("ban.told_group") if is_group else t("ban.told_user"))


def pause_headline(t: Language, *, has_ended: bool) -> str:
    return t("pause.ran_out") if has_ended else t("pause.everywhere")


def _games(t: Language, usage: Usage, mode: str) -> str:
    counts = {
        count.value: usage.total(count, mode)
        for count in (Count.BEGUN, Count.FINISHED, Count.ABANDONED)
    }
    line = t("admin.games", mode=t(f"mode.{mode}"), **counts)
    if timed := usage.total(Count.TIMED, mode):
        return line + t(
            "admin.length", duration=duration(t, usage.total(Count.SECONDS, mode) / timed)
        )
    return line


def _share(t: Language, usage: Usage, part: Count, whole: Count, days: slice = slice(DAYS)) -> str:
    some, of = usage.total(part, days=days), usage.total(whole, days=days)
    return t("admin.share", part=some, whole=of, percent=round(100 * some / of)) if of else "—"


def _health(t: Language, condition: Condition) -> str:
    age, reason = condition.backup_age, condition.pause_reason
    return lines(
        t("admin.health_title", version=isolated(condition.version)),
        None if reason is None else t("line.paused_because", reason=isolated(reason or "—")),
        t("admin.emptied") if condition.is_emptied else None,
        t("admin.queues", updates=condition.updates_waiting, messages=condition.messages_waiting),
        t("admin.no_backup") if age is None else t("admin.backup", age=duration(t, age)),
        t(
            "admin.memory",
            redis=condition.redis_megabytes,
            percent=condition.redis_percent,
            own=condition.own_megabytes,
        ),
    )


def _named(t: Language, player: Player) -> str:
    return f"{shown_name(t, player.name)} {_id(player.id)}"


def _id(number: int) -> str:
    """In Latin digits, and copied by a tap."""
    return f"{ISOLATE}<code>{number}</code>{END_ISOLATE}"
