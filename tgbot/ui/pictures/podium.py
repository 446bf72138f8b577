"""A podium of the first three places. Each row's numbers are a place and an entrant's index."""

from PIL import ImageDraw

from tgbot.ui.language import Language
from tgbot.ui.pictures.canvas import CREAM, GOLD, WIDTH, Canvas
from tgbot.ui.pictures.picture import Picture

HEIGHT, FLOOR, STEP_WIDTH, LINE_HEIGHT = 560, 520, 236, 50
STEPS = {1: (0, 230, GOLD), 2: (-1, 170, "#d5dde0"), 3: (1, 120, "#d9925b")}
"""By place: the step's side (-1, 0 or 1), its height and its colour."""
MOST_LINES = 3


def draw_podium(t: Language, picture: Picture) -> Canvas:
    canvas = Canvas(t, picture.title, HEIGHT)
    pen = ImageDraw.Draw(canvas.image)
    for place, (side, height, colour) in STEPS.items():
        x, top = canvas.from_start(WIDTH // 2 + side * (STEP_WIDTH + 6)), FLOOR - height
        pen.rounded_rectangle((x - STEP_WIDTH // 2, top, x + STEP_WIDTH // 2, FLOOR), 14, colour)
        canvas.write(t.digits(place), x, top + height // 2 + 6, 84, "#0b4a49")
        names = [
            canvas.legible(r.label, r.numbers[1]) for r in picture.rows if r.numbers[0] == place
        ]
        if len(names) > MOST_LINES:
            names[MOST_LINES - 1 :] = [t("list.more", count=len(names) - MOST_LINES + 1)]
        for line, name in enumerate(reversed(names)):
            canvas.write(name, x, top - 36 - LINE_HEIGHT * line, 38, CREAM, STEP_WIDTH)
    return canvas
