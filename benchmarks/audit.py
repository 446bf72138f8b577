"""After chaos: does what was stored and sent match what the players did?"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise

from benchmarks.crowd import OWN_CODE, Crowd, Table
from benchmarks.population import MOVES_MADE
from tests.kit.reading import all_text, bot_messages, fa, text_of
from tgbot.games.screens.sentences import question_sentence
from tgbot.playground.content import Json
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.ui.language import language

_REPORT = re.compile(r"«(.*)»(?: \(.*\))?\s(🟢|🔴|⏳)")


def moves_are_those_confirmed(table: Table, record: Json) -> Iterator[str]:
    cards = tuple(record["table"])
    stored = [(record["players"][m["player"]]["id"], _detail(m, cards)) for m in record["moves"]]
    if stored != [(person, data.split(":")[3]) for person, data in table.confirmed]:
        yield f"{record['id']}: the stored moves are not the confirmed ones"


def played(crowd: Crowd, table: Table, record: Json) -> Iterator[str]:
    game = record["id"]
    yield from moves_are_those_confirmed(table, record)
    for player in record["players"]:
        shown = set(re.findall(OWN_CODE, all_text(crowd.world.state.chats[player["id"]])))
        if shown != {fa(*player["code"])} or "کد تو" in all_text(table.group):
            yield f"{game}: a code went to the wrong chat"


def told_in_the_group(table: Table, record: Json) -> Iterator[str]:
    arrived = [_REPORT.findall(text_of(message)) for message in bot_messages(table.group)]
    if not tells_in_order(list(filter(None, arrived)), _reports_due(record)):
        yield f"{record['id']}: the group's messages are missing or out of order"


def board_is_true(board: str, record: Json) -> Iterator[str]:
    """As it stood before the winning guess: the last questions, the answers out, and the turn."""
    asked, players = _answered(record), len(record["players"])
    if record["rules"]["answers"] == "late":
        due = [*asked[-players - 1 : -players], (asked[-1][0], "⏳")]
    else:
        due = asked[-2:]
    on_turn = record["players"][record["moves"][-1]["player"]]["name"]
    if _REPORT.findall(board) != due or f"نوبت: {on_turn}" not in board:
        yield f"{record['id']}: its board was not true"


def told_despite_a_lock(
    table: Table, record: Json, shown: dict[int, list[str]], skipped: Collection[int]
) -> Iterator[str]:
    """A question that the group missed must reach every player. The crowd awaits the result."""
    in_private = ["\n".join(shown[person.id]) for person in table.people]
    in_group = "\n".join(shown[table.group.id])
    for number, (question, _) in enumerate(_answered(record), 1):
        is_told = question in in_group or all(question in each for each in in_private)
        if not is_told and number not in skipped:
            yield f"{record['id']}: question {number} was lost while its group was locked"


def skipped_by_board(accepted: Mapping[int, bool], moves: int) -> set[int]:
    """The moves that a board jumped over, with a write that the group accepted.

    A board that is behind does that in any group, so it is no loss by a lock. `accepted` has each
    board that was written, by its count of moves. The result, which the crowd awaits, comes last.
    """
    writes = pairwise([0, *sorted(accepted), moves + 1])
    gaps = (range(before + 1, after) for before, after in writes if accepted.get(after, True))
    return {number for gap in gaps for number in gap}


def left_to_the_clock(table: Table, record: Json) -> Iterator[str]:
    if [move["kind"] for move in record["moves"][MOVES_MADE:]] != ["miss"]:
        yield f"{record['id']}: its deadline did not fire exactly once"
    if "نوبتش سوخت" not in all_text(table.group):
        yield f"{record['id']}: the missed turn was not announced"


def logs(text: str, secrets: list[str], records: Iterable[Json]) -> Iterator[str]:
    if any(secret in text for secret in secrets):
        yield "a token or password is in the log"
    codes = {tuple(player["code"]) for record in records for player in record["players"]}
    triples = re.findall(r"(?<![\d.])(\d\d?)[,،] ?(\d\d?)[,،] ?(\d\d?)(?!\d)", text)
    if codes & {tuple(map(int, triple)) for triple in triples}:
        yield "a code is in the log"
    yield from (f"logged: {line}" for line in text.splitlines() if " ERROR " in line)


def tells_in_order(messages: list[list[object]], due: list[object]) -> bool:
    """Each message goes on where the last one ended, or starts again within the last one."""
    spans = {(0, 0)}
    for told in messages:
        spans = {
            (start, start + len(told))
            for last_start, last_end in spans
            for start in range(last_start, last_end + 1)
            if due[start : start + len(told)] == told
        }
    return any(end == len(due) for _, end in spans)


def _reports_due(record: Json) -> list[object]:
    """Of a game of questions that ends with a right guess: what the group is told, in order."""
    answered = _answered(record)
    if record["rules"]["answers"] != "late":
        return list(answered)
    due: list[object] = []
    round_length = len(record["players"])
    for at, (question, _) in enumerate(answered):
        due.append((question, "⏳"))
        if at >= round_length:
            due.append(answered[at - round_length])
    return due


def _answered(record: Json) -> list[tuple[str, str]]:
    t, cards = language("fa"), tuple(record["table"])
    return [
        (question_sentence(t, _question(move), cards), "🔴🟢"[move["answer"]])
        for move in record["moves"]
        if move["kind"] == "ask"
    ]


def _question(move: Json) -> Question:
    cited = Reference(tuple(move["plus"]), tuple(move["minus"]))
    return Question(Subject(move["subject"]), Relation(move["relation"]), cited)


def _detail(move: Json, cards: tuple[int, ...]) -> str:
    if move["kind"] != "ask":
        return ".".join(map(str, [move.get("target"), *move.get("code", ())]))
    subject, relation, value = _question(move).claim(cards)
    plain = "n" if relation is Relation.PARITY else ""
    return f"{move['target']}.{subject}.{relation}.{value}.{plain}"
