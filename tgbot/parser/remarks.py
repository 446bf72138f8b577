"""Short replies that are not moves: a yes, a no, or a no followed by a correction."""

from collections.abc import Sequence
from itertools import takewhile

from tgbot.parser.scanner import scan
from tgbot.parser.slots import Slot, as_a_number
from tgbot.parser.tags import Tag, tags_in
from tgbot.rules.cards import CODE_LENGTH

_AROUND_AN_ANSWER = tags_in("PADDING OPENING PAUSE") - {Tag.YES}
_BEFORE_A_NO = _AROUND_AN_ANSWER | tags_in("N TENS PERSON YES NO STRAY")
_NUMBERS = tags_in("N")
_OF_CARDS = tags_in("CARD THEM MID")


def says_only(answer: Tag, text: str) -> bool:
    """Whether the text says only `answer`, which is `Tag.YES` or `Tag.NO`."""
    return is_only(answer, scan(text))


def is_only(answer: Tag, slots: Sequence[Slot]) -> bool:
    others = [slot for slot in slots if not slot.can_be({answer})]
    return len(others) < len(slots) and all(slot.can_be(_AROUND_AN_ANSWER) for slot in others)


def after_a_no(slots: list[Slot], *, has_digits: bool) -> list[Slot]:
    """Keep only the correction after a "no": of "6, no, 4", the 4.

    The Persian for "no" also means nine. It is kept in a three-number guess that has no digits, and
    before "have".
    """
    if not has_digits and sum(slot.can_be(_NUMBERS) for slot in slots) == CODE_LENGTH:
        return slots
    head = takewhile(lambda slot: slot.can_be(_BEFORE_A_NO), slots)
    end = max((at for at, slot in enumerate(head, 1) if slot.can_be({Tag.NO})), default=0)
    is_had = end and any(slot.can_be({Tag.HAVE}) for slot in slots[end : end + 1])
    return [as_a_number(slots[end - 1]), *slots[end:]] if is_had else slots[end:]


def mentions_cards(text: str) -> bool:
    return any(slot.can_be(_OF_CARDS) for slot in scan(text))
