"""The review's chart: how many codes each player had left, move by move."""

from math import log

from PIL import Image, ImageDraw

from tgbot.rules.code_set import CODES
from tgbot.ui.language import Language
from tgbot.ui.pictures.canvas import CREAM, WIDTH, Canvas
from tgbot.ui.pictures.picture import Picture

COLOURS = ("#ffcf5c", "#7fdbff", "#ff8fa3", "#b8f28c")
GRID = (1, 3, 10, 30, 100, 286)
LEFT, RIGHT, TOP, BOTTOM = 110, WIDTH - 60, 130, 440
_OVERSAMPLE = 2


def draw_chart(t: Language, picture: Picture) -> Canvas:
    """Draw the chart on a logarithmic scale, so that every halving is the same step down."""
    canvas = Canvas(t, picture.title, 560 + 50 * ((len(picture.rows) + 1) // 2))
    moves = max(len(picture.rows[0].numbers) - 1, 1)

    def x_of(move: int) -> int:
        return LEFT + (RIGHT - LEFT) * move // moves

    def y_of(codes: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * log(codes) / log(len(CODES)))

    pen = ImageDraw.Draw(canvas.image)
    for codes in GRID:
        pen.line((LEFT, y_of(codes), RIGHT, y_of(codes)), "#3f8880")
        canvas.write(t.digits(codes), LEFT - 42, y_of(codes), 26, CREAM)
    for move in range(0, moves + 1, -(-moves // 10)):
        canvas.write(t.digits(move), x_of(move), BOTTOM + 34, 26, CREAM)
    canvas.write(t("picture.move"), (LEFT + RIGHT) // 2, BOTTOM + 70, 24, CREAM)

    for seat, row in enumerate(picture.rows):
        # Each line is nudged a little, so that equal counts do not hide one another.
        points = [
            (x_of(move), y_of(codes) + 3 * seat - 3) for move, codes in enumerate(row.numbers)
        ]
        start, y = 60 + 350 * (seat % 2), BOTTOM + 115 + 50 * (seat // 2)
        key = [(canvas.from_start(start), y), (canvas.from_start(start + 40), y)]
        canvas.image.paste(
            COLOURS[seat], mask=_strokes(canvas, [points, key], 7 if row.marked else 4)
        )
        canvas.name(row.label, seat, start + 54, y, 30, 270, COLOURS[seat])
    return canvas


def _strokes(canvas: Canvas, paths: list[list[tuple[int, int]]], width: int) -> Image.Image:
    mask = Image.new("L", (canvas.image.width * _OVERSAMPLE, canvas.image.height * _OVERSAMPLE))
    pen = ImageDraw.Draw(mask)
    for path in paths:
        points = [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in path]
        pen.line(points, 255, width * _OVERSAMPLE, joint="curve")
        pen.circle(points[-1], (width + 2) * _OVERSAMPLE, 255)
    return mask.reduce(_OVERSAMPLE)
