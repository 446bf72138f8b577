"""A bar chart of days. Each row is a day's label, which may be empty, and its one number."""

from PIL import ImageDraw

from tgbot.ui.language import Language
from tgbot.ui.pictures.canvas import CREAM, GOLD, WIDTH, Canvas
from tgbot.ui.pictures.picture import Picture

LEFT, RIGHT, TOP, BOTTOM, HEIGHT = 110, WIDTH - 60, 125, 370, 450


def draw_bars(t: Language, picture: Picture) -> Canvas:
    canvas = Canvas(t, picture.title, HEIGHT)
    pen, pitch = ImageDraw.Draw(canvas.image), (RIGHT - LEFT) // len(picture.rows)
    most = max(1, *(row.numbers[0] for row in picture.rows))
    for count in {0, most // 2, most}:
        y = BOTTOM - (BOTTOM - TOP) * count // most
        pen.line((LEFT, y, RIGHT, y), "#3f8880")
        canvas.write(t.digits(count), LEFT - 45, y, 26, CREAM)
    for at, row in enumerate(picture.rows):
        x, top = LEFT + pitch * at, BOTTOM - (BOTTOM - TOP) * row.numbers[0] // most
        pen.rectangle((x + 2, top, x + pitch - 3, BOTTOM), GOLD)
        if row.label:
            canvas.write(row.label, x + pitch // 2, BOTTOM + 32, 22, CREAM)
    return canvas
