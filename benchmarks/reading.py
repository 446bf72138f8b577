"""Scores the reader of typed moves on batches of labelled sentences."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from tgbot.parser.candidates import ParseContext
from tgbot.parser.decision import Reading
from tgbot.parser.people import Person
from tgbot.parser.reader import read
from tgbot.rules.code_set import EVERY_CODE, saying_yes
from tgbot.rules.drafts import GuessDraft, StandsFor
from tgbot.rules.question import Claim, Relation, Subject, table_references

Json = dict[str, Any]


def setting_of(table: list[int], opponents: list[list[str]]) -> ParseContext:
    """The writer sits at seat 0. Each opponent is a name and a username."""
    people = [Person(0, "سارا"), *(Person(s, *each) for s, each in enumerate(opponents, 1))]
    values = frozenset(table_references(tuple(table)))
    return ParseContext(tuple(table), values, people, range(1, len(people)))


def verdict(reading: Reading, means: Json | None, setting: ParseContext) -> str:
    """Only a confirm card can misread: a choice or a wizard is merely "missed"."""
    if not reading.is_sure:
        return "missed" if means else "left alone"
    move = reading.moves[0]
    seats = {person.name: person.seat for person in setting.people}
    if not means or (
        len(seats) > 2 and reading.target not in (None, seats.get(means.get("target")))
    ):
        return "misread"
    if isinstance(move, GuessDraft):
        is_right = means["kind"] == "guess" and sorted(move.cards) == sorted(means["code"])
    elif is_right := means["kind"] == "ask":
        meant = saying_yes(
            Claim(Subject(means["subject"]), Relation(means["relation"]), means["value"])
        )
        got = saying_yes(Claim(move.subject, move.relation, move.value))
        is_right = meant == (EVERY_CODE ^ got if move.stands_for is StandsFor.OPPOSITE else got)
    if is_right and len(seats) > 2 and means.get("target") and reading.target is None:
        return "missed"
    return "right" if is_right else "misread"


def cases_in(path: Path) -> tuple[ParseContext, list[Json]]:
    """The first line gives the table and the opponents."""
    first, *cases = map(json.loads, path.read_text().splitlines())
    return setting_of(first["table"], first["opponents"]), cases


def score(path: Path) -> Counter[str]:
    setting, cases = cases_in(path)
    counts = Counter[str]()
    for case in cases:
        reading = read(case["text"], setting)
        counts[result := verdict(reading, case["means"], setting)] += 1
        if result in ("missed", "misread"):
            print(f"{result}: {case['text']}  =>  {_in_short(reading)}")
    return counts


def _in_short(reading: Reading) -> str:
    drafts = [each.encode() for each in (*reading.moves, reading.part) if each]
    return f"{reading.trouble or drafts}, to {reading.target}"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, dict(score(Path(name))))
