"""Finding the move inside a message: what people say around it is set aside."""

from itertools import groupby
from typing import NamedTuple

from tgbot.conversations.typed.tags import Rule, Tag, Word, Words, pattern, rewrite, spell, tags_in

_NUMBERS = tags_in("N TENS")
_OF_A_QUESTION = tags_in("PLACE SUM DIFF COMPARES TABLE JOFT THREE PARITY")
_MEASURES = tags_in("N TENS COMPARES OWN SUM DIFF TABLE NOT OF")
_CARDS = tags_in("CARD THEM AMONG")
_TALK = tags_in("STRAY WHAT MINE ME")
_JOINING = tags_in("TA TO AND OR IS GUESS")
_MATTERS = (
    _NUMBERS
    | _OF_A_QUESTION
    | _CARDS
    | tags_in("NOT WHAT MINE MATH REPEAT ONLY PICKING ABOUT TOLD NONE ALL ANY")
)
_ONE_WORD_FIRST = pattern("STRAY (?! (?: (?! BREAK | OPENING | ASKING ) . )* STRAY )")
_TITLED = pattern("STRAY TITLE | TITLE STRAY (?! STRAY )")
_NO_OTHER_CARDS = pattern(
    "JUST (?: PADDING | HAVE | A | CARD | THEM )* (?: N | EVEN | ODD | BEYOND | THAN_WORD | OF N )"
)
_OF_ONESELF = pattern("ME N")
_CARDS_FIRST = pattern("(?: IS | IN )* (?: CARD? PLACE | SUM | DIFF | ANY OF | THEM )")
_ASKS = pattern("ASKING | OR NO")
_RULES = (
    Rule("LEAST (?= ASKING )", ""),
    Rule("OR_TALK (.) (?= CARD | THEM | PLACE | ALL | THREE | JOFT | (?: N2 | N3 ) TA )", "1"),
    Rule("OR_TALK .", "TOLD"),
    Rule("(?: (?: OF | TO ) (?: PADDING | OPENING )* )? PERSON | OPENING | ASKING", "BREAK"),
    # "Your third, the big one" names one card twice.
    Rule("(ORD) CARD? (?: FILLER | BREAK )+ CARD? (?: HIGH | BIG )", lambda g, _: _third(g[1])),
    Rule(
        "THING (?= (?: FILLER | IS | HAVE | IN | THEM )* (?: COMPARES | (?: OF | TO ) N ) )",
        "A CARD",
    ),
    Rule("PADDING", ""),
    Rule("(?<= TABLE ) OF SMALL", ""),
    Rule("(?<= TABLE ) OF BIG", "FROM_TOP"),
    Rule(
        "(ORD | LAST) ( (?: CARD | CARDS | OF | IN | TABLE )* ) BREAK? FROM_TOP",
        lambda groups, _: [*_from_the_top(groups[1][0]), *groups[2]],
    ),
    Rule("FROM_TOP BREAK? CARD? (ORD | LAST)", lambda groups, _: _from_the_top(groups[1][0])),
    Rule("^ (?! .* (?: ORD | LAST ) ) (.*?) FROM_TOP", "1 BREAK"),
    Rule("FROM_TOP", "ABOUT"),
    Rule("TENS DASH? AND? (N)", lambda groups, _: _compound(groups[0])),
    Rule("(TENS)", "NUMBER:1"),
    Rule("(EVEN) EVEN+ | (ODD) ODD+ | (OF) OF+", "1 2 3"),
    Rule("(N) BREAK (N) (?: BREAK | AND )+ (N)", "1 AND 2 AND 3"),
    Rule("(HAVE) BREAK HAVE (?= BREAK | $ )", "1"),
    Rule("(?<= N | COMPARES | IS ) WHAT (?= BREAK HAVE )", ""),
    Rule("NO (?: HIGH | BIG ) IS? BREAK? AND? NO (?: LOW | SMALL )", "MID"),
    Rule("NO (?: LOW | SMALL ) IS? BREAK? AND? NO (?: HIGH | BIG )", "MID"),
    Rule("OR NO (?= BREAK | STRAY | $)", "BREAK"),
    Rule("(?: ^ | (?<= BREAK) ) NO+ | NO+ (?= BREAK | $)", ""),
    Rule("NO", "NOT"),
    Rule("(?: CARD | THEM | PLACE ) ME", "MINE"),
)


class Core(NamedTuple):
    words: Words
    """Without breaks, or words that change nothing."""
    has_mark: bool
    """A question mark, or a word that stands for one."""
    lost_a_neighbour: bool
    """An unknown word that stood right beside it was set aside."""
    lost_beside_a_number: bool
    """Where a word that compares could have stood, and not known to be an everyday one."""
    lost: Words
    """The clauses that were set aside."""
    may_name_someone: bool
    """One unknown word opened it, or stood with a title."""
    has_cue: bool
    """It announces a guess."""
    allows_no_others: bool
    """As in "do you have only even cards?"."""
    is_of_oneself: bool
    """An "I" stands before a number."""


def core_of(words: Words) -> Core:
    spelled = spell(words)
    has_mark = Word(Tag.BREAK, 1) in words or bool(_ASKS.search(spelled))
    beside = (_ONE_WORD_FIRST.match(spelled), *_TITLED.finditer(spelled))
    may_name = any(found and Word(Tag.STRAY) in words[slice(*found.span())] for found in beside)
    is_own = bool(_OF_ONESELF.search(spelled))
    is_only = bool(_NO_OTHER_CARDS.search(spelled))
    words = rewrite(words, _RULES)
    has_cue = Word(Tag.GUESS) in words
    clauses = [list(run) for is_break, run in groupby(words, _is_break) if not is_break]
    kept = [clause for clause in clauses if not (_is_talk(clause) or _only_joins(clause))]
    lost = [word for clause in clauses if _is_talk(clause) for word in clause]
    trimmed = [_without_lead_in(clause) if at == 0 else clause for at, clause in enumerate(kept)]
    is_exposed = bool(kept) and trimmed[0] != kept[0] and not opens_with_cards(trimmed[0])
    if trimmed:
        last = _without_lead_in(trimmed[-1][::-1])[::-1]
        is_exposed |= Word(Tag.STRAY) in trimmed[-1][len(last) :]
        trimmed[-1] = last
    core = [w for clause in trimmed for w in clause if w.tag not in (Tag.IS, Tag.ME, Tag.GUESS)]
    return Core(
        core, has_mark, trimmed != kept, is_exposed, lost, may_name, has_cue, is_only, is_own
    )


def opens_with_cards(words: Words) -> bool:
    return bool(_CARDS_FIRST.match(spell(words)))


def _is_break(word: Word) -> bool:
    return word.tag is Tag.BREAK


def _only_joins(clause: Words) -> bool:
    return all(word.tag in _JOINING for word in clause)


def _is_talk(clause: Words) -> bool:
    """It reports the past, or has words from outside the game and next to nothing of a move."""
    tags = [word.tag for word in clause]
    if Tag.TOLD in tags or (tags.count(Tag.STRAY) > 2 and _MEASURES.isdisjoint(tags)):
        return True
    strays, numbers = tags.count(Tag.STRAY), sum(tag in _NUMBERS for tag in tags)
    is_of_cards = not (_CARDS.isdisjoint(tags) or strays or Tag.MINE in tags)
    is_of_numbers = numbers > 1 or (numbers == 1 and (strays < 2 or Tag.HAVE in tags))
    is_of_a_move = is_of_cards or is_of_numbers or not _OF_A_QUESTION.isdisjoint(tags)
    return not (_TALK.isdisjoint(tags) or is_of_a_move)


def _without_lead_in(clause: list[Word]) -> list[Word]:
    """Up to the last unknown word before any that matters."""
    start = 0
    for at, word in enumerate(clause):
        if word.tag in _MATTERS:
            break
        if word.tag is Tag.STRAY:
            start = at + 1
    return clause[start:]


def _compound(words: Words) -> Words | None:
    tens, unit = words[0].value, words[-1].value
    return [Word(Tag.NUMBER, tens + unit)] if 0 < unit < 10 else None


def _third(words: Words) -> Words | None:
    return words if words[0].value == 3 else None


def _from_the_top(place: Word) -> Words:
    if place.tag is Tag.LAST:
        return [Word(Tag.LOW)]
    return [Word(Tag.HIGH)] if place.value == 1 else [place, Word(Tag.HIGH)]
