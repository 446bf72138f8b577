"""Questions, moves and endings as whole sentences."""

from functools import lru_cache

from tgbot.rules.cards import Table
from tgbot.rules.game import Status
from tgbot.rules.moves import Ask, Guess, Miss, Played, Resign
from tgbot.rules.question import Question, Reference, Relation
from tgbot.screens import times
from tgbot.screens.language import Language
from tgbot.screens.scene import Scene
from tgbot.screens.screen import lines


@lru_cache(maxsize=4096)
def question_sentence(t: Language, question: Question, table: Table) -> str:
    reference, form = question.reference, str(question.relation)
    value = reference.value(table)
    if question.relation is Relation.PARITY:
        form = ("odd" if value % 2 else "even") + ("_like" if reference.cited else "")
    cited = t.digits(value)
    if len(reference.cited) > 1:
        cited += f" ({arithmetic(t, reference, table, t('reference.plus'))})"
    return t(f"question.{question.subject}.{form}", reference=cited)


def arithmetic(t: Language, reference: Reference, table: Table, plus: str) -> str:
    added = plus.join(map(t.digits, sorted((table[i] for i in reference.plus), reverse=True)))
    return t("reference.minus").join([added, *(t.digits(table[i]) for i in reference.minus)])


def answer_word(t: Language, answer: bool | None) -> str:
    if answer is None:
        return t("answer.whispered")
    return t("answer.yes") if answer else t("answer.no")


def move_report(t: Language, scene: Scene, played: Played) -> str:
    player = scene.name(t, played.move.player)
    match played.move:
        case Ask(_, target, question):
            return t(
                "move.ask",
                player=player,
                target=scene.name(t, target),
                question=question_sentence(t, question, scene.view.table),
                answer=answer_word(t, played.result),
            )
        case Guess(_, target, code):
            words = {"player": player, "target": scene.name(t, target), "code": t.cards(code)}
            return (
                t("move.right_guess", **words) if played.result else t("move.wrong_guess", **words)
            )
        case Resign():
            return t("move.resign", player=player)
        case Miss(seat):
            latest = next(p for p in reversed(scene.view.history) if p.move.player == seat)
            if seat in scene.view.out and played is latest:
                return t("move.second_miss", player=player)
            return t("move.miss", player=player)


def last_move(t: Language, scene: Scene) -> str | None:
    history = scene.view.history
    return move_report(t, scene, history[-1]) if history else None


def table_line(t: Language, scene: Scene) -> str:
    return t("line.table", cards=t.cards(scene.view.table))


def hand_and_table(t: Language, scene: Scene) -> str:
    code = scene.view.code
    return lines(code and t("line.code", cards=t.cards(code)), table_line(t, scene))


def deadline_line(t: Language, scene: Scene) -> str:
    return t("line.deadline", deadline=times.deadline(t, scene.deadline, scene.now, scene.quiet))


def whose_turn(t: Language, scene: Scene, *, ping: bool = False) -> str:
    seat = scene.view.turn
    line = t("line.turn", player=scene.mention(t, seat) if ping else scene.name(t, seat))
    return line if scene.players[seat].level else lines(line, deadline_line(t, scene))


def outcome(t: Language, scene: Scene) -> str:
    view = scene.view
    if view.status is Status.FINISHED and view.winner is not None:
        return t("end.finished", player=scene.mention(t, view.winner))
    return t(f"end.{view.status}")


def all_codes(t: Language, scene: Scene) -> str:
    return lines(
        *(
            t("line.revealed", player=scene.name(t, seat), cards=t.cards(code))
            for seat, code in enumerate(scene.view.codes)
            if code
        )
    )
