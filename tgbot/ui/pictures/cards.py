"""Pictures of playing cards: the table, a hand, and everyone's codes at the end."""

from functools import cache

from PIL import Image, ImageDraw, ImageFilter

from tgbot.ui.language import Language
from tgbot.ui.pictures.canvas import CREAM, GOLD, TITLE_HEIGHT, WIDTH, Canvas
from tgbot.ui.pictures.lettering import lettering
from tgbot.ui.pictures.picture import Picture

INKS = (
    "#c62f3e", "#d2601a", "#b07d00", "#5f8a12", "#1c8a4f", "#0b8793", "#1b6fc2", "#4653c9",
    "#7a43c0", "#b0379b", "#37474f",
)  # fmt: skip
ROW_HEIGHT = 150
_OVERSAMPLE = 3


def draw_spread(t: Language, picture: Picture) -> Canvas:
    (row,) = picture.rows
    canvas = Canvas(t, picture.title, 420)
    pitch = min(200, (WIDTH - 80) // len(row.numbers))
    first = (WIDTH - pitch * (len(row.numbers) - 1)) // 2
    for place, number in enumerate(row.numbers):
        canvas.stamp(
            card_face(t, number, pitch * 7 // 8), canvas.from_start(first + place * pitch), 250
        )
    return canvas


def draw_result(t: Language, picture: Picture) -> Canvas:
    canvas = Canvas(t, picture.title, TITLE_HEIGHT + ROW_HEIGHT * len(picture.rows) + 36)
    for seat, row in enumerate(picture.rows):
        y = TITLE_HEIGHT + ROW_HEIGHT * seat + ROW_HEIGHT // 2
        if row.marked:
            frame = (36, y - ROW_HEIGHT // 2 + 2, WIDTH - 36, y + ROW_HEIGHT // 2 - 2)
            ImageDraw.Draw(canvas.image).rounded_rectangle(frame, 20, "#0b4a49", GOLD, width=3)
            canvas.name(t("picture.winner"), seat, 64, y + 34, 28, 330, GOLD)
        canvas.name(row.label, seat, 64, y - 18 * row.marked, 42, 330, CREAM)
        for place, number in enumerate(row.numbers):
            canvas.stamp(card_face(t, number, 90), canvas.from_start(480 + place * 106), y)
    return canvas


@cache
def card_face(t: Language, number: int, width: int) -> Image.Image:
    """One card with its shadow; for 0, a question mark.

    It is drawn large and shrunk, because Pillow does not smooth shapes.
    """
    w = width * _OVERSAMPLE
    h, margin, ink = w * 7 // 5, w // 10, INKS[number - 1]
    card = Image.new("RGBA", (w + 2 * margin, h + 2 * margin))
    left, top, right, bottom = margin, margin, margin + w, margin + h
    ImageDraw.Draw(card).rounded_rectangle(
        (left, top + margin // 3, right, bottom + margin // 3), w // 9, "#00000080"
    )
    card = card.filter(ImageFilter.GaussianBlur(margin // 4))
    pen, inset = ImageDraw.Draw(card), w // 16
    pen.rounded_rectangle((left, top, right, bottom), w // 9, CREAM)
    pen.rounded_rectangle(
        (left + inset, top + inset, right - inset, bottom - inset),
        w // 14,
        outline=ink,
        width=w // 50,
    )
    for y in (top + h // 7, bottom - h // 7):
        pen.regular_polygon((card.width // 2, y, w // 16), 4, rotation=45, fill=ink)
    numeral = lettering.__wrapped__(
        t.digits(number) if number else t("picture.unknown"), w * 5 // 8
    )
    numeral = numeral.crop(numeral.getbbox())
    card.paste(
        ink, ((card.width - numeral.width) // 2, (card.height - numeral.height) // 2), numeral
    )
    return card.reduce(_OVERSAMPLE)
