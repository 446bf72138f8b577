"""Finds the move inside a message, by stripping filler and unrelated chatter ("talk")."""

from itertools import accumulate, chain, groupby
from typing import NamedTuple

from tgbot.parser.tags import Rule, Tag, Word, Words, pattern, rewrite, spell, tags_in

_NUMBERS = tags_in("N TENS")
_OF_A_QUESTION = tags_in("PLACE SUM DIFF COMPARES TABLE JOFT THREE PARITY")
_PAUSES, _SMALL_WORDS, _UNSAID = tags_in("PAUSE"), tags_in("PADDING"), tags_in("IS ME GUESS")
_MEASURES = tags_in("N TENS COMPARES OWN SUM DIFF TABLE NOT OF")
_CARDS = tags_in("CARD THEM AMONG")
_TALK = tags_in("STRAY WHAT MINE ME")
_JOINING = tags_in("TA TO AND IS GUESS")
_MATTERS = (
    _NUMBERS
    | _OF_A_QUESTION
    | _CARDS
    | tags_in("NOT WHAT MINE MATH REPEAT ONLY PICKING ABOUT TOLD NONE ALL ANY")
)
_NO_OTHER_CARDS = pattern(
    "JUST (?: PADDING | HAVE | A | CARD | THEM )* (?: N | EVEN | ODD | BEYOND | THAN_WORD | OF N )"
)
_ASKS = pattern("MARK | ASKING | OR NO | (?: ^ | PAUSE | OPENING ) IS YOURS")
_SECOND_QUESTION = pattern(
    "(?: COMPARES | PLACE .* N | N HAVE ) .* MARK .* (?: PLACE | COMPARES ) | MARK PAUSE* OR"
)
_A_CODE = "N (?: AND | BREAK )? N (?: AND | BREAK )? N"
_AMENDMENTS = (
    Rule(f"{_A_CODE} PAUSE* AMEND PAUSE* (?= {_A_CODE} )", ""),
    Rule("OF N PAUSE* AMEND PAUSE* (?= OF N )", ""),
    Rule("(?<! N | AND | BREAK | TENS ) N PAUSE* AMEND PAUSE* (?= N (?! N | AND | BREAK ) )", ""),
    Rule("AMEND", "NO RETRACT"),
    # "Six and up? Six itself counts."
    Rule(
        "(N) (ONWARD IS? PAUSE) PAUSE* FILLER (N) INCLUDED $",
        lambda g, _: [*g[1], *g[2]] if g[1] == g[3] else None,
    ),
    Rule("INCLUDED", "ABOUT"),
)
_TO_PAUSES = (
    Rule("LEAST (?= ASKING )", ""),
    Rule("ASIDE", "TOLD"),
    Rule("ME PADDING* (?= GUESS | ASKING | OPENING ) | (?<= GUESS | ASKING ) ME", ""),
    Rule("ME (?= (?: (?! PAUSE ) . )* CITES )", ""),
    Rule("(?: (?: OF | TO ) (?: PADDING | OPENING )* )? PERSON | OPENING | ASKING", "BREAK"),
)
_RULES = (
    # The numbers after "your sum" neither count cards nor are added up.
    Rule("(SUM) YOURS (?= N | A | OF N AND )", "1 HAND"),
    Rule("YOURS | LOOSE", ""),
    Rule("OR_TALK (.) (?= CARD | THEM | PLACE | ALL | THREE | JOFT | (?: N2 | N3 ) TA )", "1"),
    Rule("OR_TALK .", "TOLD"),
    # "Your third, the big one" names one card twice.
    Rule("(ORD) CARD? (?: PADDING | BREAK )+ CARD? (?: HIGH | BIG )", lambda g, _: _third(g[1])),
    Rule(
        "THING (?= (?: PADDING | IS | HAVE | IN | THEM )* (?: COMPARES | (?: OF | TO ) N ) )",
        "A CARD",
    ),
    Rule("PADDING", ""),
    Rule("(THEM) (?: TO | OF ) (.+?) (BEGINS | ENDS)", lambda g, _: [*_end(g[3]), *g[1], *g[2]]),
    Rule("TO (.+?) (BEGINS | ENDS) (THEM)", lambda g, _: [*_end(g[2]), *g[3], *g[1]]),
    Rule("(THEM) (BEGINS | ENDS) (?: TO | IN | OF )?", lambda g, _: [*_end(g[2]), *g[1]]),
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
    Rule("(HAVE) BREAK HAVE (?= PAUSE | $ )", "1"),
    Rule("(?<= N | COMPARES | IS ) WHAT (?= PAUSE HAVE )", ""),
    Rule("NO (?: HIGH | BIG ) IS? BREAK? AND? NO (?: LOW | SMALL )", "MID"),
    Rule("NO (?: LOW | SMALL ) IS? BREAK? AND? NO (?: HIGH | BIG )", "MID"),
    Rule("OR NO (?= PAUSE | STRAY | $)", "BREAK"),
    Rule("(?: ^ | (?<= PAUSE) ) NO+ | NO+ (?= PAUSE | $)", ""),
    Rule("NO", "NOT"),
    Rule("(?: CARD | THEM | PLACE | SUM | DIFF | TA ) ME", "MINE"),
)


class Core(NamedTuple):
    """A message, split into its move and the words around it."""

    message: Words
    """The whole message, with self-corrections such as "6, no wait, 7" applied."""
    words: Words
    """The move alone, without pauses or filler."""
    pauses: list[int]
    """The indexes in `words` at which a new clause begins."""
    spoken: Words
    """The message from the move's first clause on, with its pauses and filler."""
    talk: Words
    """The clauses before the move that are no part of it."""
    dropped_unknown_word: bool
    """An unknown word was dropped from one of the move's clauses."""
    has_words_left: bool
    """Words are unaccounted for: a dropped one, chatter after the move, or a second question."""

    @property
    def is_asked(self) -> bool:
        """Whether the message has a question mark, or words that act as one."""
        return bool(_ASKS.search(spell(self.message)))

    @property
    def has_cue(self) -> bool:
        """Whether the message has words that may announce a guess, such as "I think"."""
        return Tag.GUESS in spell(self.message)

    @property
    def allows_no_others(self) -> bool:
        """Whether the message excludes other cards, as in "do you have only even cards?"."""
        return bool(_NO_OTHER_CARDS.search(spell(self.message)))


def core_of(message: Words) -> Core:
    message = rewrite(message, _AMENDMENTS)
    spoken, talk = _after_the_talk(rewrite(message, _TO_PAUSES))
    words = rewrite(spoken, _RULES)
    clauses = [list(run) for is_pause, run in groupby(words, _is_pause) if not is_pause]
    kept = [clause for clause in clauses if not (_is_talk(clause) or _only_joins(clause))]
    trimmed = [_without_lead_in(clause) if at == 0 else clause for at, clause in enumerate(kept)]
    if trimmed:
        trimmed[-1] = _without_lead_in(trimmed[-1][::-1])[::-1]
    has_words_left = trimmed != kept or any(map(_is_talk, clauses)) or Tag.ME in spell(words)
    has_words_left |= bool(_SECOND_QUESTION.search(spell(words)))
    said = [[w for w in clause if w.tag not in _UNSAID] for clause in trimmed]
    move, pauses = list(chain(*said)), list(accumulate(map(len, said[:-1])))
    return Core(message, move, pauses, spoken, talk, trimmed != kept, has_words_left)


def _after_the_talk(words: Words) -> tuple[Words, Words]:
    """The message from its first clause that may be part of a move, and the talk before that."""
    talk: list[Word] = []
    at = 0
    for is_pause, run in groupby(words, _is_pause):
        clause = list(run)
        bare = [word for word in clause if word.tag not in _SMALL_WORDS]
        if _is_talk(bare):
            talk += clause
        elif not (is_pause or _only_joins(bare) or spell(bare) == Tag.NO):
            break
        at += len(clause)
    return words[at:], talk


def _is_pause(word: Word) -> bool:
    return word.tag in _PAUSES


def _only_joins(clause: Words) -> bool:
    return all(word.tag in _JOINING for word in clause)


def _is_talk(clause: Words) -> bool:
    """Whether a clause is chatter: about the past, or unknown words with little of a move."""
    tags = [word.tag for word in clause]
    if Tag.TOLD in tags or (tags.count(Tag.STRAY) > 2 and _MEASURES.isdisjoint(tags)):
        return True
    strays, numbers = tags.count(Tag.STRAY), sum(tag in _NUMBERS for tag in tags)
    is_of_cards = not (_CARDS.isdisjoint(tags) or strays or Tag.MINE in tags)
    is_of_numbers = numbers > 1 or (numbers == 1 and (strays < 2 or Tag.HAVE in tags))
    is_of_a_move = is_of_cards or is_of_numbers or not _OF_A_QUESTION.isdisjoint(tags)
    return not (_TALK.isdisjoint(tags) or is_of_a_move)


def _without_lead_in(clause: list[Word]) -> list[Word]:
    """Drop the clause's opening, up to the last unknown word before any word that matters."""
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


def _end(verb: Words) -> Words:
    return [Word(Tag.ORD, 1) if verb[0].tag is Tag.BEGINS else Word(Tag.LAST)]


def _third(words: Words) -> Words | None:
    return words if words[0].value == 3 else None


def _from_the_top(place: Word) -> Words:
    if place.tag is Tag.LAST:
        return [Word(Tag.LOW)]
    return [Word(Tag.HIGH)] if place.value == 1 else [place, Word(Tag.HIGH)]
