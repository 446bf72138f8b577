"""Registers the owner's commands, the counters and reports with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import GroupUpgraded
from tgbot.chat.routing import in_private
from tgbot.feature import Feature, Gate, Stored, Subscriber
from tgbot.features.owner import announcements, events
from tgbot.features.owner.buttons import OwnerAction
from tgbot.features.owner.documents import Ban, Report
from tgbot.features.owner.handlers import gate, owner, players
from tgbot.features.owner.service import bans, pause, reports, usage
from tgbot.games.events import Dealt, GameEnded, Inviting, Moved, MoveTyped, PairingAsked
from tgbot.store.bot_pause import BotPause

FEATURE = Feature(
    gates=[Gate(gate.admits, gate.keys)],
    commands=[Command("id", OwnerAction.SHOW_ID, Where.NOWHERE, 270)],
    steps={
        OwnerAction.SHOW_ID: players.show_id,
        OwnerAction.REPORT: in_private(players.offer_to_report),
        OwnerAction.REPORT_CONFIRMED: in_private(players.report),
        OwnerAction.ADMIN: owner.for_owners(owner.admin),
        OwnerAction.BAN: owner.for_owners(owner.offer_ban),
        OwnerAction.BAN_CONFIRMED: owner.for_owners(owner.ban),
    },
    overrides={"pause": owner.pause_all, "resume": owner.resume_all},
    handlers=[owner.commands],
    subscribers=[
        Subscriber(Dealt, usage.dealt),
        Subscriber(Moved, usage.moved),
        Subscriber(GameEnded, usage.ended),
        Subscriber(MoveTyped, usage.typed),
        Subscriber(PairingAsked, reports.keep_apart),
        Subscriber(Inviting, bans.leave_out),
        Subscriber(GroupUpgraded, bans.follow_upgrade),
        Subscriber(events.Banned, announcements.banned),
        Subscriber(events.Reported, announcements.reported),
        Subscriber(events.PauseReached, announcements.pause_reached),
    ],
    timers={pause.VISIT.kind: pause.visit_games},
    stored=[Stored(Ban), Stored(Report), Stored(BotPause, pause.timers_of)],
)
