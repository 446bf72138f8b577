"""Scores how doubtful a reading is. Each reason for doubt has a cost, and the costs add up."""

from tgbot.parser.tags import Tag, Word, pattern, spell
from tgbot.parser.trimming import Core

TOO_MUCH = 10
"""A reading is sure only if its costs add up to less."""

TYPO = 1
"""A corrected typo."""
SHORT_SLIP = 6
"""A typo in a short word for cards. Many everyday words are one letter away from those."""
TALK = 6
"""Unrelated chatter before the move, or a word that is often not about cards."""
ANY_SUM = 4
"""A sum that names no cards: "its total" may be that of a bill."""
NO_CARDS = 5
"""A question that mentions no cards: "do you have an 8?"."""
NOT_THEIR_CARDS = 3
"""A question that does not say whose cards: "the big one" could be anything."""
NO_MARK = 3
PADDED = 2
PUNCTUATED = 1
"""With no question mark, filler or punctuation makes it likelier to be a mere remark."""
GUESS = 4
"""Any guess, as a wrong one puts the player out. Only "my guess" or "your cards" waives it."""

COUNTING_ALOUD = ((1, 2, 3), (3, 2, 1))

_NOT_MEANT = pattern(
    "ASIDE"
    # "Your big brother"
    "| KIN (?: SMALL | BIG | ORD | LAST ) (?! YOURS? CARD )"
    # "Is it even? No, wait"
    "| (?: N | COMPARES ) .* (?: RETRACT | MARK PAUSE* NO (?! .* MARK ) )"
)
_OF_OTHER_CARDS = pattern(
    # "Another 8", "your other two", "only the middle one"
    "OTHER (?: N | EVEN | ODD | CARD | (?: (?! PAUSE ) . )* HAVE )"
    "| (?: CARD | THEM | TA ) YOURS? OTHER | (?: ANY | N1 ) OTHER (?! PAUSE )"
    "| JUST (?: CARD? PLACE | (?: ANY | A TA | N1 TA ) N )"
    # "Add it all up; do you have a 6?"
    "| SUM (?: (?! YOURS ) . )* PAUSE N HAVE"
)
_ONE_WORD_FIRST = pattern("STRAY (?! (?: (?! PAUSE | OPENING | ASKING ) . )* STRAY )")
_TITLED = pattern("STRAY TITLE | TITLE STRAY (?! STRAY )")
_SEVERAL_PEOPLE = pattern("PERSON (?! PERSON ) .+ PERSON")

_THEIR_CARDS = pattern("YOURS | HAND | AMONG | (?<! LOOSE ) (?: CARD | CARDS ) (?! .* TABLE )")
_SOME_CARDS = pattern("PLACE | ALL | THREE | N3 TA")
_A_SUM = pattern("SUM | DIFF")
_REMARKS = pattern(
    "REMARK | HEDGE | GUESS | YES | YOURS STRESS (?: EVEN | ODD | OF N | N ) | STOP PAUSE* $"
)
_PADDING = pattern("OPENING | FILLER | STRESS | THAT | OTHER | JUST | IN (?! THEM )")
_PUNCTUATION = pattern("PAUSE")

_LESS_THAN_A_GUESS = pattern(
    # "Perhaps 3, 5, 9"; "3, 5, no, 6"; "it isn't 3, 5, 9, is it?"
    "HEDGE | N .* NO .* N | NOT .* (?: NO | YES | ASKING )"
    # "3 and 5 make 8"; a score; a decimal point
    "| PLUS | N (?: IS | HAVE )+ PAUSE? N | N TO N (?! TA ) | ^ (?! .* DOT .* DOT ) .* DOT"
)
_ASKS_WHAT_IS_HELD = pattern("HAVE | (?: ALL | THREE | N3 TA ) (?: TA | THEM | CARD )* N $")
_NAMES_A_CODE = pattern(
    "(?: THEM | PLACE ) YOURS | YOURS (?: THEM | PLACE ) | PLACE .* PLACE .* PLACE"
)
_CHATTY = pattern("FILLER | STRESS | OTHER | JUST | REMARK")
_ONLY_A_LIST = pattern("(?: N | AND | BREAK | DASH | DOT | PERSON )+")
_ANNOUNCED = Word(Tag.GUESS, 1)


def of_a_question(core: Core, *, is_cited: bool) -> int:
    said, move = spell(core.message), spell(core.spoken)
    doubt = _of_any_move(core) + TALK * bool(core.talk)
    if not _THEIR_CARDS.search(move):
        doubt += TALK * (Tag.LOOSE in move or (is_cited and Tag.HAVE not in move))
        if _SOME_CARDS.search(move):
            doubt += NOT_THEIR_CARDS
        else:
            doubt += ANY_SUM if _A_SUM.search(move) else NO_CARDS
    if not (Tag.MARK in said if core.talk else core.is_asked):
        doubt += NO_MARK + TOO_MUCH * bool(_REMARKS.search(said))
        doubt += PUNCTUATED * bool(_PUNCTUATION.search(said))
        doubt += PADDED * bool(not core.talk and _PADDING.search(said))
    return doubt


def of_a_guess(core: Core, cards: tuple[int, ...]) -> int:
    said, move = spell(core.message), spell(core.spoken)
    doubt = _of_any_move(core) + TALK * bool(core.talk)
    is_announced = _ANNOUNCED in core.message and _ANNOUNCED not in core.talk
    if not (is_announced or _NAMES_A_CODE.search(move)):
        is_counting_aloud = cards in COUNTING_ALOUD and not _ONLY_A_LIST.fullmatch(said)
        is_chatty = not core.has_cue and bool(_CHATTY.search(said))
        doubt += GUESS + TALK * (is_counting_aloud or is_chatty or Tag.LOOSE in move)
    is_a_question = (
        core.is_asked and not core.has_cue and _ASKS_WHAT_IS_HELD.search(spell(core.words))
    )
    return doubt + TOO_MUCH * bool(is_a_question or _LESS_THAN_A_GUESS.search(said))


def _of_any_move(core: Core) -> int:
    is_undone = bool(
        _NOT_MEANT.search(spell(core.message)) or _OF_OTHER_CARDS.search(spell(core.spoken))
    )
    return TOO_MUCH * (core.has_words_left or is_undone or _may_be_for_another(core))


def _may_be_for_another(core: Core) -> bool:
    """Whether the message names several people, or has an unknown word that may be a name."""
    words, said = core.message, spell(core.message)
    if seats := {word.value for word in words if word.tag is Tag.PERSON}:
        return len(seats) > 1 and bool(_SEVERAL_PEOPLE.search(said))
    places = (_ONE_WORD_FIRST.match(said), *_TITLED.finditer(said))
    return any(found and Word(Tag.STRAY) in words[slice(*found.span())] for found in places)
