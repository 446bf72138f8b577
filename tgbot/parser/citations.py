"""Table cards cited in a separate clause: "8 and 11 make 19; is your sum less?"."""

from collections import Counter
from collections.abc import Iterator

from tgbot.parser import table_cards
from tgbot.parser.tags import Tag, Word, Words, pattern, rewrite, spell, tags_in
from tgbot.parser.trimming import Core

Table = tuple[int, ...]

_NUMBERS = tags_in("N")
_MAY_CITE = pattern(
    "(?= .* (?: N | TABLE ) ) (?: N | PLACE | CARD | CARDS | TABLE | CITES | A | TA | IN | OF | TO"
    "| AND | SUM | DIFF | PLUS | MINUS | DASH | SUBTRACT | EQUAL | TABLE A? N HAVE )+"
)
_UNSPOKEN_PAUSE = pattern(
    ".* (?: N .* N | (?: TABLE | CITES ) (?: CARD? N )? )"
    "(?: PLACE | SUM | DIFF | CARD | THEM | ANY | IN )"
)
_NO_NUMBER = tags_in("CARD CARDS TABLE CITES A TA IN OF TO AND EQUAL HAVE")
_ADDS, _SUBTRACTS = tags_in("SUM PLUS"), tags_in("DIFF MINUS DASH SUBTRACT")
_POINTS_BACK = pattern(
    "(?<= OF | TO | BEYOND | EQUAL | LIKE ) (?: CARD | SUM | DIFF )? (?: CARD | TA | N2 TA )?"
    "(?= COMPARES | HAVE | $ )"
)
_COMPARING = tags_in("COMPARES HAVE")


def questions_in(core: Core, table: Table) -> Iterator[Words]:
    """The question without its citation, for each split where the two agree on the value.

    The cited value is filled in where the question only says "that", or gives none.
    """
    words, spelled = core.words, spell(core.words)
    if not (core.pauses or _UNSPOKEN_PAUSE.match(spelled)):
        return
    ends = [at for at in core.pauses if _MAY_CITE.fullmatch(spelled, 0, at)] or [
        at
        for at in range(1, len(words))
        if _MAY_CITE.fullmatch(spelled, 0, at) and _UNSPOKEN_PAUSE.fullmatch(spelled, 0, at + 1)
    ]
    for at in ends:
        yield from _agreeing(words[at:], words[:at], table, core)
    for at in core.pauses:
        if _MAY_CITE.fullmatch(spelled, at):
            yield from _agreeing(words[:at], words[at:], table, core)


def _agreeing(question: Words, citation: Words, table: Table, core: Core) -> Iterator[Words]:
    tags, worked_out = {word.tag for word in question}, rewrite(question, table_cards.RULES, table)
    values = _values(citation, table)
    if values & {word.value for word in worked_out if word.tag in _NUMBERS}:
        yield question
    elif tags & {Tag.EVEN, Tag.ODD}:
        if any(value % 2 == (Tag.ODD in tags) for value in values):
            yield question
    elif found := _POINTS_BACK.search(spell(question)):
        values = _values([*citation, *question[found.start() : found.end()][:1]], table)
        for value in sorted(values):
            yield [*question[: found.start()], Word(Tag.LAID, value), *question[found.end() :]]
    elif tags & _COMPARING or Word(Tag.THAT) in core.spoken:
        yield from ([*question, Word(Tag.LAID, value)] for value in sorted(values))


def _values(citation: Words, table: Table) -> set[int]:
    """The values a citation may mean. Empty if a card is not on the table or the sum is wrong."""
    words = [w for w in rewrite(citation, table_cards.POINTING, table) if w.tag not in _NO_NUMBER]
    if any(word.tag not in _NUMBERS | _ADDS | _SUBTRACTS for word in words):
        return set()
    if words and words[-1].tag in _NUMBERS and words[-1].value in _results(words[:-1], table):
        return {words[-1].value}
    return _results(words, table)


def _results(words: Words, table: Table) -> set[int]:
    cards, tags = [w.value for w in words if w.tag in _NUMBERS], {w.tag for w in words}
    if not cards or Counter(cards) - Counter(table):
        return set()
    if len(cards) == 1:
        return set() if tags - _NUMBERS else set(cards)
    if tags.isdisjoint(_SUBTRACTS):
        return {sum(cards)} if tags & _ADDS else {sum(cards), max(cards) - min(cards), *cards}
    if len(cards) == 2:
        return {max(cards) - min(cards)}
    return {table_cards.total_of(words)} if tags & {Tag.MINUS, Tag.DASH} else set()
