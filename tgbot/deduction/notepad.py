"""Which codes an opponent can still hold, from exactly what one player may know."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tgbot.rules.cards import CARDS, Code, Table, cards_left
from tgbot.rules.code_set import BIT, EVERY_CODE, CodeSet, dealable, members, saying_yes
from tgbot.rules.hearing import heard_by
from tgbot.rules.house_rules import Deck
from tgbot.rules.moves import Ask, Guess, Played
from tgbot.rules.question import ONE_CARD, Claim, Question, Relation, Subject
from tgbot.rules.view import View

_BY_PLACE = [
    [(card, saying_yes(Claim(place, Relation.EQUAL, card))) for card in CARDS] for place in ONE_CARD
]


def fitting_answers(history: Iterable[Played], table: Table, target: int) -> CodeSet:
    """The codes that agree with the answers seen and the guesses made about one seat."""
    codes = EVERY_CODE
    for move, result in history:
        if isinstance(move, Ask | Guess) and move.target == target and result is not None:
            yes = (
                saying_yes(move.question.claim(table)) if isinstance(move, Ask) else BIT[move.code]
            )
            codes &= yes if result else ~yes
    return codes


def fitting_table_and_answers(view: View, heard: Iterable[Played], target: int) -> CodeSet:
    """A seat's possible codes for an onlooker who has heard these moves and holds no cards."""
    deck = dealable(_cards_left(view.rules.deck, view.table))
    return deck & fitting_answers(heard, view.table, target)


def exposure(view: View, listener: int | None = None) -> CodeSet:
    """The codes the player could hold, by all answers about them or those `listener` heard."""
    assert view.seat is not None
    heard = view.history
    if listener is not None:
        heard = heard_by(listener, heard, view.rules.answers)
    return fitting_table_and_answers(view, heard, view.seat)


@lru_cache(maxsize=256)  # One screen asks several times.
def candidates(view: View, target: int) -> CodeSet:
    """The target's possible codes, given that all hands come from one deck."""
    left = _cards_left(view.rules.deck, view.table + (view.code or ()))
    others = [
        fitting_answers(view.history, view.table, seat)
        for seat in range(len(view.codes))
        if seat not in (view.seat, target)
    ]
    undecided = fitting_answers(view.history, view.table, target) & dealable(left)
    if not others:
        return undecided
    # Try the most constrained hand first, so that an impossible deal fails early.
    others.sort(key=int.bit_count)
    possible = 0
    while undecided:
        code = next(members(undecided))
        spare = _deal_around(others, _without(left, code))
        if spare is None:
            undecided ^= BIT[code]
        else:
            # This deal of the other hands also proves possible every code that fits beside it.
            for card in code:
                spare[card] += 1
            possible |= undecided & dealable(spare)
            undecided &= ~possible
    return possible


@lru_cache(maxsize=1024)
def _cards_left(deck: Deck, seen: tuple[int, ...]) -> Mapping[int, int]:
    return cards_left(deck, seen)


def _deal_around(hands: Sequence[CodeSet], left: dict[int, int]) -> dict[int, int] | None:
    """The cards left after dealing each hand one of its codes, or None if that cannot be done."""
    if not hands:
        return left
    for code in members(hands[0] & dealable(left)):
        if (spare := _deal_around(hands[1:], _without(left, code))) is not None:
            return spare
    return None


def _without(left: Mapping[int, int], code: Code) -> dict[int, int]:
    rest = dict(left)
    for card in code:
        rest[card] -= 1
    return rest


def possible_cards(codes: CodeSet) -> list[list[int]]:
    """The values still possible for the lowest, the middle and the highest card."""
    return [[card for card, having in place if codes & having] for place in _BY_PLACE]


def made_of(cards: Sequence[Sequence[int]]) -> CodeSet:
    """The codes whose lowest, middle and highest card are each among these values."""
    codes = EVERY_CODE
    for place, values in zip(_BY_PLACE, cards, strict=True):
        codes &= sum(having for card, having in place if card in values)
    return codes


def known_answer(view: View, target: int, question: Question) -> bool | None:
    """The answer, if it already follows from what the player knows."""
    codes = candidates(view, target)
    yes = codes & saying_yes(question.claim(view.table))
    return bool(yes) if yes in (0, codes) else None


def was_asked(view: View, target: int, question: Question) -> bool:
    return bool(earlier_answers(view, target, question))


def earlier_answers(view: View, target: int, question: Question) -> list[bool | None]:
    """What the player heard each time that the target was asked this."""
    claim = question.claim(view.table)
    return [
        result
        for move, result in view.history
        if isinstance(move, Ask)
        and move.target == target
        and move.question.claim(view.table) == claim
    ]


def telling_values(
    codes: CodeSet, subject: Subject, relation: Relation, values: Iterable[int]
) -> list[int]:
    """The values for which the question's answer is not yet known."""
    return [v for v in values if codes & saying_yes(Claim(subject, relation, v)) not in (0, codes)]
