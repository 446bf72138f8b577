"""Rendering Persian and Latin text as image masks, without system fonts or libraries."""

from functools import cache, lru_cache
from pathlib import Path

from arabic_reshaper import reshape
from bidi import get_display
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parents[2] / "fonts"
_HALF_SPACE = "\u200c"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # Pillow's other engine needs the system's FriBiDi, and would reorder our reordered text.
    return ImageFont.truetype(
        FONTS / "Vazirmatn-Bold.ttf", size, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=1024)
def _has_glyph(char: str) -> bool:
    font = _font(24)
    return char.isprintable() and bytes(font.getmask(char)) != bytes(font.getmask("\U0010ffff"))


def drawable(text: str) -> str:
    """The text without what the font cannot draw, such as emoji."""
    return " ".join("".join(c for c in text if c in (" ", _HALF_SPACE) or _has_glyph(c)).split())


def shaped(text: str) -> str:
    """The text with its letters joined, in left-to-right drawing order."""
    return str(get_display(reshape(text))).replace(_HALF_SPACE, "")


@lru_cache(maxsize=256)
def lettering(text: str, size: int, max_width: int = 2000) -> Image.Image:
    """The text as a mask 1.5 times `size` tall, truncated if it is too wide."""
    font, visual = _font(size), shaped(text)
    while font.getlength(visual) > max_width:
        text = text[:-1]
        visual = shaped(text + "…")
    mask = Image.new("L", (round(font.getlength(visual)) + 4, size * 3 // 2))
    ImageDraw.Draw(mask).text((2, mask.height / 2), visual, fill=255, font=font, anchor="lm")
    return mask
