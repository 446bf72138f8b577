"""Questions, moves and endings as whole sentences."""

from functools import lru_cache

from tgbot.games.screens.scene import Scene
from tgbot.rules.cards import Table
from tgbot.rules.clock import QuietHours
from tgbot.rules.game import Status
from tgbot.rules.hearing import revealed_by_last
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess, Miss, Played, Resign
from tgbot.rules.question import Question, Reference, Relation
from tgbot.ui import times
from tgbot.ui.language import Language, isolated
from tgbot.ui.names import player_name
from tgbot.ui.screen import lines


@lru_cache(maxsize=4096)
def question_sentence(t: Language, question: Question, table: Table) -> str:
    subject, relation, value = question.claim(table)
    form = ("odd" if value else "even") if relation is Relation.PARITY else relation
    return t(f"question.{subject}.{form}", reference=value)


def cited_sum(t: Language, question: Question, table: Table) -> str:
    """The arithmetic behind a question's number. Empty for one card, a plain number or parity."""
    if len(question.reference.cited) < 2 or question.relation is Relation.PARITY:
        return ""
    return arithmetic(t, question.reference, table, t("reference.plus"))


def arithmetic(t: Language, reference: Reference, table: Table, plus: str) -> str:
    added = plus.join(map(t.digits, sorted((table[i] for i in reference.plus), reverse=True)))
    return t("reference.minus").join([added, *(t.digits(table[i]) for i in reference.minus)])


def answer_word(t: Language, answer: bool | None) -> str:
    if answer is None:
        return t("answer.whispered")
    return t("answer.yes") if answer else t("answer.no")


def percent(t: Language, chance: float) -> str:
    if 0 < chance < 0.01:
        return t("review.under_one_percent")
    # Only a certain guess may read as 100%.
    return t("review.percent", percent=100 if chance == 1 else min(round(100 * chance), 99))


def move_report(t: Language, scene: Scene, played: Played, *, in_short: bool = False) -> str:
    history = scene.view.history
    if in_short and isinstance(played.move, Ask):
        report = _question_in_short(t, scene, played.move, played.result)
    else:
        report = _what_was_done(t, scene, played)
    if not isinstance(played.move, Ask | Guess):
        return report
    if any(history[at] is played for at in scene.planned):
        return f"⏭ {report}"
    hinted = any(history[at] is played for at in scene.hinted if at < len(history))
    return f"{report} {t('move.hinted')}" if hinted else report


def _what_was_done(t: Language, scene: Scene, played: Played) -> str:
    player = scene.name(t, played.move.player)
    match played.move:
        case Ask() as ask:
            return _question_and_answer(t, scene, ask, played.result)
        case Guess(_, target, code):
            words = {"player": player, "target": scene.name(t, target), "code": t.cards(code)}
            if played.result:
                return t("move.right_guess", **words)
            return scene.text(t, "move.wrong_guess", **words)
        case Resign():
            return t("move.resign", player=player)
        case Miss(seat):
            latest = next(p for p in reversed(scene.view.history) if p.move.player == seat)
            if seat in scene.view.out and played is latest:
                return t("move.second_miss", player=player)
            return t("move.miss", player=player)


def _question_and_answer(t: Language, scene: Scene, ask: Ask, answer: bool | None) -> str:
    view, player = scene.view, scene.name(t, ask.player)
    cards = cited_sum(t, ask.question, view.table)
    is_coming = answer is None and view.rules.answers is Answers.LATE
    return t(
        "move.ask",
        player=player,
        target=scene.name(t, ask.target),
        question=question_sentence(t, ask.question, view.table),
        cards=cards and f" <i>({cards})</i>",
        answer=t("answer.late", player=player) if is_coming else f"<b>{answer_word(t, answer)}</b>",
    )


def _question_in_short(t: Language, scene: Scene, ask: Ask, answer: bool | None) -> str:
    is_coming = answer is None and scene.view.rules.answers is Answers.LATE
    player, target = scene.name(t, ask.player), scene.name(t, ask.target)
    if ask.player == scene.view.seat:
        who = t("move.you_asked", target=target)
    elif ask.target == scene.view.seat:
        who = t("move.asked_you", player=player)
    else:
        who = t("move.asked", player=player, target=target)
    return t(
        "move.ask_short",
        who=who,
        question=question_sentence(t, ask.question, scene.view.table),
        answer=t("answer.coming") if is_coming else f"<b>{answer_word(t, answer)}</b>",
    )


def last_move(t: Language, scene: Scene, *, in_short: bool = False) -> str | None:
    history = scene.view.history
    return move_report(t, scene, history[-1], in_short=in_short) if history else None


def latest_moves(t: Language, scene: Scene, *, in_short: bool = False) -> str:
    """The last move, or the whole run if plans were played. The reader knows one that they made."""
    played = scene.latest
    if (
        len(played) > 1
        and isinstance(first := played[0].move, Ask)
        and first.player == scene.view.seat
    ):
        played = played[1:]
    return lines(*(move_report(t, scene, each, in_short=in_short) for each in played))


def late_answers(t: Language, scene: Scene, moves: int = 1) -> str:
    """The late answers to earlier questions that the last moves revealed, if new to the reader."""
    view = scene.view
    places = revealed_by_last(moves, view.history, view.rules.answers)
    reports = (
        t(
            "move.freed",
            player=scene.name(t, move.player),
            target=scene.name(t, move.target),
            question=question_sentence(t, move.question, view.table),
            answer=f"<b>{answer_word(t, answer)}</b>",
        )
        for move, answer in (view.history[at] for at in places)
        if isinstance(move, Ask) and view.seat not in (move.player, move.target)
    )
    return lines(*reports)


def table_line(t: Language, scene: Scene) -> str:
    return t("line.table", cards=t.cards(scene.view.table))


def hand_and_table(t: Language, scene: Scene) -> str:
    code, table = scene.view.code, table_line(t, scene)
    return f"{t('line.code', cards=t.cards(code))} {table}" if code else table


def deadline_line(t: Language, scene: Scene) -> str:
    """The deadline in the reader's own zone if they chose one, or else in the game's, named."""
    if scene.is_paused:
        return pause_line(t, scene)
    zone = QuietHours(zone=scene.own_zone) if scene.own_zone else scene.quiet
    deadline = times.deadline(t, scene.deadline, scene.now, zone)
    if not scene.own_zone:
        deadline = t("deadline.in_zone", deadline=deadline, zone=times.zone_name(t, zone.zone))
    return t("line.deadline", deadline=deadline)


def pause_line(t: Language, scene: Scene) -> str:
    reason = scene.pause_reason
    return t("line.paused_because", reason=isolated(reason)) if reason else t("line.paused")


def whose_turn(t: Language, scene: Scene, *, ping: bool = False) -> str:
    seat = scene.view.turn
    line = t("line.turn", player=scene.mention(t, seat) if ping else scene.name(t, seat))
    return lines(line, deadline_line(t, scene) if scene.has_deadline else None)


def outcome(t: Language, scene: Scene) -> str:
    view = scene.view
    if own := scene.screens.outcome(t, scene):
        return own
    if view.status is Status.FINISHED and view.winner is not None:
        return t("end.finished", player=scene.mention(t, view.winner))
    company = (*scene.players, *(p for p in scene.cancelled_by if p not in scene.players))
    by = t.listing(player_name(t, player, company) for player in scene.cancelled_by)
    return lines(t(f"end.{view.status}"), by and t("cancel.by", players=by))


def all_codes(t: Language, scene: Scene) -> str:
    """Two to a line, so that a phone breaks no code across lines."""
    codes = [
        t("line.revealed", player=scene.name(t, seat), cards=t.cards(code))
        for seat, code in enumerate(scene.view.codes)
        if code
    ]
    return lines(" ".join(codes[:2]), " ".join(codes[2:]))


def duel_record(t: Language, scene: Scene) -> str | None:
    wins = (
        t("duels.wins", player=scene.name(t, seat), count=count)
        for seat, count in enumerate(scene.duels_won)
    )
    return t("duels.record", wins=t.listing(wins)) if scene.duels_won else None
