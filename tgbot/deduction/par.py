"""A daily code's par: how many questions it should take. A rare code takes more."""

from math import log2

from tgbot.deduction.odds import odds_after
from tgbot.rules.code_set import BIT, EVERY_CODE
from tgbot.rules.daily import HOLDER
from tgbot.rules.deal import Deal


def par_of(puzzle: Deal) -> int:
    odds = odds_after(puzzle.rules.deck, puzzle.table)
    return round(-log2(odds.chance(BIT[puzzle.codes[HOLDER]], EVERY_CODE)))
