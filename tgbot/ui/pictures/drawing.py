"""Rendering a picture's description as a JPEG."""

from tgbot.ui.language import language
from tgbot.ui.pictures.bars import draw_bars
from tgbot.ui.pictures.cards import draw_result, draw_spread
from tgbot.ui.pictures.chart import draw_chart
from tgbot.ui.pictures.picture import Picture, PictureKind
from tgbot.ui.pictures.podium import draw_podium
from tgbot.ui.pictures.riddle import draw_riddle

_DRAWERS = {
    PictureKind.TABLE: draw_spread,
    PictureKind.HAND: draw_spread,
    PictureKind.RESULT: draw_result,
    PictureKind.CHART: draw_chart,
    PictureKind.PODIUM: draw_podium,
    PictureKind.BARS: draw_bars,
    PictureKind.RIDDLE: draw_riddle,
}


def draw(picture: Picture) -> bytes:
    """Blocks for some milliseconds: call it off the event loop, from one thread at a time."""
    return _DRAWERS[picture.kind](language(picture.language), picture).jpeg()
