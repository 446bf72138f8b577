"""Compressing an ended game, which is kept for months and seldom read."""

import re
import zlib

_DICTIONARY = (
    b'"cancelled":true,"cancelled_by":"hinted":"unrated":"too_short","quiet":{"start":0,"end":8,'
    b'"zone":"Asia/Tehran"}"predictions":{"winner":"ratings":"matched""private""solo""lesson"'
    b'"daily","day":"par":"tournament","round":"level":"easy""medium""expert""even""free""late"'
    b'"whisper"true"rematch":"rematch_offers":1,"0 miss","1 resign","0 guess 1 ","1 guess 0 '
    b'{"format":3,"id":"","mascot":"","venue":{"chat":-100,"thread":null,"title":""},'
    b'"players":[{"id":,"name":"","level":null},{"id":,"name":"","level":null}],'
    b'"options":{"rules":{"deck":"rising","questions":"table","answers":"public"},'
    b'"turn_seconds":21600,"notepad":true,"answers_by_size":true},'
    b'"deal":{"rules":{"deck":"rising","questions":"table","answers":"public"},"table":[],'
    b'"codes":[[],[]]},"deadline":17,"duels_won":[1,0],"mode":"group"}"moves":['
    b'"0 ask 1 spread parity +3-0","1 ask 0 pair equal +1+2","0 ask 1 any less +0+1-2",'
    b'"1 ask 0 total greater +2+3","0 ask 1 highest greater +1","1 ask 0 lowest less +0",'
    b'"0 ask 1 middle greater +2","1 ask 0 middle equal +'
)
"""A zlib dictionary of text common in games. Stored games need these exact bytes: never edit it.

A field that is missing here is still stored, and only takes a little more room.
"""
_NUMBER = re.compile(rb"(?<![\w.-])\d{3,}(?![\w.])")
_SEPARATOR = b"\0"
"""JSON never holds this byte, so it also tells a compressed game from a plain one."""


def compress(text: bytes) -> bytes:
    """Every number that could be a user's id stays readable in front, for /forgetme's search."""
    compressor = zlib.compressobj(9, zdict=_DICTIONARY)
    numbers = b" ".join([b"#", *dict.fromkeys(_NUMBER.findall(text))])
    return numbers + _SEPARATOR + compressor.compress(text) + compressor.flush()


def expand(stored: bytes) -> bytes:
    """The game's JSON, whether or not it was compressed. Damage raises `ValueError`."""
    _, is_compressed, compressed = stored.partition(_SEPARATOR)
    if not is_compressed:
        return stored
    try:
        return zlib.decompressobj(zdict=_DICTIONARY).decompress(compressed)
    except zlib.error:
        raise ValueError from None
